import type { Line } from "../text/markdown.js";
import { everyBlock, markdownTree } from "./markdown-tree.js";

/** A heading and the lines up to the next one. What comes before any heading has the heading "". */
export interface Section {
  heading: string;
  /** From 1 to 6, and 0 before any heading. */
  level: number;
  line: number;
  lines: Line[];
}

/** No heading or line of metadata is longer, and the cut bounds the work of every pattern that reads one. */
export const LONGEST_LINE = 600;

/** The sections of a markdown body that starts on `firstLine`, less fenced code and HTML comments. */
export function sectionsOf(body: string, firstLine: number): Section[] {
  const spaced = body.replaceAll("\u00a0", " ");
  const source = spaced.split("\n");
  const sections: Section[] = [{ heading: "", level: 0, line: firstLine, lines: [] }];
  for (const block of markdownTree(spaced, firstLine)) {
    const { type, level, line } = block;
    const written = source.slice(line - firstLine, block.lastLine - firstLine + 1);
    // Dashes under a paragraph or "Status: Accepted" are meant as a rule, whatever a renderer makes of them.
    const isRuledOff = level === 2 && written.length > 1 && /\n|^\D*:/.test(block.text);
    if (type === "heading" && !isRuledOff) {
      sections.push({ heading: withoutComments(block.text).slice(0, LONGEST_LINE).trim(), level, line, lines: [] });
      continue;
    }
    for (const code of everyBlock([block])) {
      if (code.type === "code" && /```|~~~/.test(written[code.line - line]))
        written.fill("", code.line - line, code.lastLine - line + 1);
    }
    const { lines } = sections[sections.length - 1];
    for (const [index, text] of withoutComments(written.join("\n")).split("\n").entries())
      lines.push({ text: text.slice(0, LONGEST_LINE).trimEnd(), line: line + index });
  }
  return sections;
}

/** Every line keeps its place. */
function withoutComments(text: string): string {
  return text.replace(/`[^`\n]*`|<!--.*?(?:-->|$)/gs, (part) => (part[0] === "`" ? part : part.replace(/[^\n]/g, "")));
}

/** Text without emphasis marks, backticks, HTML tags and spacing of its own. Links stay. */
export function unmarked(text: string): string {
  return text
    .replace(/<\/?(?:b|i|em|strong|span|br|p|time|font|mark)\b[^<>]*>|&nbsp;/gi, " ")
    .replace(/[*`]|(?<![\p{L}\d_])_{1,3}|_{1,3}(?![\p{L}\d_])/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

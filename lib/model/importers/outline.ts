import { type Line, proseLines } from "../markdown.js";

/** A heading and the lines up to the next one. What comes before any heading has the heading "". */
export interface Section {
  heading: string;
  line: number;
  lines: Line[];
}

/** No heading or line of metadata is longer, and the cut bounds the work of every pattern that reads one. */
const LONGEST_LINE = 600;

/** The sections of a markdown body that starts on `firstLine`, less fenced code and HTML comments. */
export function outlineOf(body: string, firstLine: number): Section[] {
  const sections: Section[] = [{ heading: "", line: firstLine, lines: [] }];
  for (const prose of withoutComments(proseLines(body))) {
    const text = prose.text.slice(0, LONGEST_LINE).trimEnd();
    const line = firstLine + prose.line - 1;
    const { lines } = sections[sections.length - 1];
    const marked = /^ {0,3}#{1,6}\s(.*)/s.exec(text)?.[1].replace(/ #+$/, "");
    const isUnderline =
      /^(={3,}|-{3,})$/.test(text) && /^[^\s*|>-]/.test(lines.at(-1)?.text ?? "") && !lines.at(-2)?.text;
    if (marked !== undefined) sections.push({ heading: marked.trim(), line, lines: [] });
    else if (isUnderline) sections.push({ heading: (lines.pop() as Line).text, line: line - 1, lines: [] });
    else lines.push({ text, line });
  }
  return sections;
}

function withoutComments(lines: readonly Line[]): Line[] {
  let isOpen = false;
  return lines.map(({ text, line }) => {
    let kept = "";
    for (const [part] of text.matchAll(/<!--|-->|`[^`]*`|[^<`-]+|./gs)) {
      if (part === (isOpen ? "-->" : "<!--") || (isOpen && part.includes("-->"))) isOpen = !isOpen;
      else if (!isOpen) kept += part;
    }
    return { text: kept, line };
  });
}

/** Text without emphasis marks, backticks, HTML tags and spacing of its own. Links stay. */
export function unmarked(text: string): string {
  return text
    .replace(/<\/?(?:b|i|em|strong|span|br|p|time|font|mark)\b[^<>]*>|&nbsp;/gi, " ")
    .replace(/[*`]|(?<![\p{L}\d_])_{1,3}|_{1,3}(?![\p{L}\d_])/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

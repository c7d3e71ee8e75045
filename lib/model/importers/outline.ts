import { type Line, proseLines } from "../text/markdown.js";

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
export function outlineOf(body: string, firstLine: number): Section[] {
  const sections: Section[] = [{ heading: "", level: 0, line: firstLine, lines: [] }];
  for (const prose of withoutComments(proseLines(body))) {
    const text = prose.text.slice(0, LONGEST_LINE).trimEnd();
    const line = firstLine + prose.line - 1;
    const { lines } = sections[sections.length - 1];
    const marked = /^ {0,3}(#{1,6})\s(.*)/s.exec(text);
    const above = lines.at(-1)?.text ?? "";
    // Dashes under a list, a paragraph or "Status: Accepted" are a rule, whatever a renderer makes of them.
    const underlines = /^={3,}$/.test(text)
      ? above !== ""
      : /^-{3,}$/.test(text) && /^[^\s*|>-][^:]*$/.test(above) && !lines.at(-2)?.text;
    if (marked)
      sections.push({ heading: marked[2].replace(/ #+$/, "").trim(), level: marked[1].length, line, lines: [] });
    else if (underlines)
      sections.push({ heading: (lines.pop() as Line).text, level: text[0] === "=" ? 1 : 2, line: line - 1, lines: [] });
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

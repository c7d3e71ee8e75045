/** The little of markdown's structure that titles and the conflict check need. Line ends are LF. */

export interface Line {
  text: string;
  /** From 1. */
  line: number;
}

/** The lines outside fenced code. A fence that is never closed hides nothing. */
export function proseLines(text: string): Line[] {
  const prose: Line[] = [];
  let open: { fence: string; keep: number } | null = null;
  for (const [index, line] of text.split("\n").entries()) {
    const fence = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    prose.push({ text: line, line: index + 1 });
    if (fence === undefined) continue;
    if (open === null) {
      if (line.lastIndexOf("`") < line.indexOf(fence) + fence.length) open = { fence, keep: prose.length - 1 };
    } else if (fence.startsWith(open.fence) && line.trim() === fence) {
      prose.length = open.keep;
      open = null;
    }
  }
  return prose;
}

/** The first heading, whether it starts with `#` or is the first line and underlined. */
export function firstHeading(text: string): Line | null {
  const underlined = /^([^\s#].*)\n(?:={3,}|-{3,})[ \t]*(?:\n|$)/.exec(text);
  if (underlined) return { text: underlined[1].trim(), line: 1 };
  for (const { text: line, line: number } of proseLines(text)) {
    const heading = /^ {0,3}#{1,6}\s+(\S.*)/.exec(line);
    if (heading) return { text: heading[1].trimEnd().replace(/ #+$/, "").trimEnd(), line: number };
  }
  return null;
}

export function isConflictMarker(line: string): boolean {
  return /^(<{7}|>{7})( |$)/.test(line);
}

/** The lines, outside fenced code, that open or close a git conflict. */
export function conflictMarkers(text: string): Line[] {
  if (!text.includes("<<<<<<<") && !text.includes(">>>>>>>")) return [];
  return proseLines(text).filter((line) => isConflictMarker(line.text));
}

/** The same inside fenced code, where they are more often quoted than real. */
export function fencedMarkers(text: string): Line[] {
  if (!text.includes("<<<<<<<") && !text.includes(">>>>>>>")) return [];
  const outside = new Set(conflictMarkers(text).map(({ line }) => line));
  const lines = text.split("\n").map((line, index) => ({ text: line, line: index + 1 }));
  return lines.filter(({ text, line }) => isConflictMarker(text) && !outside.has(line));
}

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export function joinLines(text: string): string {
  return text
    .split(/[\n\r\v\f\u0085\u2028\u2029]/)
    .map((line) => line.trim())
    .filter((line) => line !== "")
    .join(" ");
}

/** At most `length` code units, cut between words where it can be and never inside a character. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(" ", length - 1);
  const kept = text.slice(0, space > length / 2 ? space : length - 1);
  return `${kept.replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Lines from one index up to, and not including, another. */
export type Range = [number, number];

const TITLE = /^(?:\d+\.? )?(?:the )?decisions?(?: outcome| made| taken)?:?$/i;
const LABEL = /^[-*_ ]{0,4}(?:decision(?: outcome)?|chosen option)[*_]{0,2}:/i;
const UNDERLINE = /^(?:={3,}|-{3,})\s*$/;

function headingAt(lines: readonly string[], i: number): { level: number; title: string } | null {
  const marks = /^#{1,6}(?= )/.exec(lines[i])?.[0];
  if (marks) return { level: marks.length, title: lines[i].slice(marks.length).replace(/[*_#]/g, "").trim() };
  const underlined = lines[i].trim() && UNDERLINE.test(lines[i + 1] ?? "");
  return underlined ? { level: lines[i + 1][0] === "=" ? 1 : 2, title: lines[i].trim() } : null;
}

/** Where a decision record states its decision: the section so headed, or else the paragraph so labelled. */
export function decisionRange(lines: readonly string[]): Range | null {
  const until = (start: number, ends: (i: number) => boolean): Range => {
    const end = lines.findIndex((_, i) => i > start && ends(i));
    return [start, end === -1 ? lines.length : end];
  };
  const start = lines.findIndex((_, i) => TITLE.test(headingAt(lines, i)?.title ?? ""));
  const level = (i: number): number => headingAt(lines, i)?.level ?? Number.POSITIVE_INFINITY;
  if (start !== -1) return until(start, (i) => level(i) <= Math.max(2, level(start)));
  const labelled = lines.findIndex((line) => LABEL.test(line));
  return labelled === -1 ? null : until(labelled, (i) => i > labelled + 1 && !lines[i].trim());
}

/** What a decision record decided, up to its next heading. Empty for any other text. */
export function decisionText(body: string): string {
  const lines = body.split("\n");
  const section = lines.slice(...(decisionRange(lines) ?? [0, 0]));
  const isText = (line: string, i: number): boolean => !headingAt(section, i) && !UNDERLINE.test(line);
  const start = section.findIndex((line, i) => line.trim() && isText(line, i));
  const end = section.findIndex((line, i) => i > start && !isText(line, i));
  return start === -1 ? "" : section.slice(start, end === -1 ? undefined : end).join("\n");
}

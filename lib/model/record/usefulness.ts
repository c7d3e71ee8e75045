import type { MemoryRecord } from "./records.js";

/** The sections of a brief, with what knowing one such memory is worth before any task is known. */
export const SECTIONS: readonly { title: string; weight: number }[] = [
  { title: "Preferences", weight: 1 },
  { title: "Decisions", weight: 0.95 },
  { title: "Pitfalls", weight: 0.9 },
  { title: "Procedures", weight: 0.8 },
  { title: "Lessons", weight: 0.6 },
];

export const SMALLEST_BRIEF_BYTES = 200;

const SECTION_OF_KIND = new Map([
  ["preference", 0],
  ["user", 0],
  ["feedback", 0],
  ["pitfall", 2],
  ["friction", 2],
  ["procedure", 3],
]);

/** An index into `SECTIONS`. */
export function sectionOf({ kind, primitive }: Pick<MemoryRecord, "kind" | "primitive">): number {
  return primitive === "decision" ? 1 : (SECTION_OF_KIND.get(kind.toLowerCase()) ?? 4);
}

/** Each further memory of a section is worth a little less, so that no section crowds the others out. */
export function usefulness(section: number, confidence: number, place: number): number {
  return (SECTIONS[section].weight * confidence) / (1 + place / 20);
}

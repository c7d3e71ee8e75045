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

/** The kinds that belong in each of `SECTIONS` but the last, which takes the rest. */
const KINDS: readonly RegExp[] = [
  /^(?:pref|preference|user|feedback|convention|style)s?$/,
  /^(?:decision|decided|adr|choice|(?:design|architecture|architectural)[-_ ]decision)s?$/,
  /^(?:pitfall|friction|gotcha|trap|footgun|caveat|warning|mistake|hazard|quirk|anti[-_ ]?pattern)s?$/,
  /^(?:procedure|process(?:es)?|how[-_ ]?to|runbook|playbook|recipe|workflow|checklist)s?$/,
];

/** An index into `SECTIONS`. */
export function sectionOf({ kind, primitive }: Pick<MemoryRecord, "kind" | "primitive">): number {
  if (primitive === "decision") return 1;
  const name = kind.trim().toLowerCase();
  const section = KINDS.findIndex((kinds) => kinds.test(name));
  return section === -1 ? KINDS.length : section;
}

/** Each further memory of a section is worth a little less, so that no section crowds the others out. */
export function usefulness(section: number, confidence: number, place: number): number {
  return (SECTIONS[section].weight * confidence) / (1 + place / 20);
}

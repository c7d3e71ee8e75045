import { textKey } from "../same-text.js";
import { sentences } from "../sentences.js";

export interface Claim {
  key: string;
}

export type Verdict = "duplicate" | "replaces" | "may-replace" | "unrelated";

/** Null when the text is too long to be a claim. */
export function readClaim(text: string): Claim | null {
  return text.length > 1000 || sentences(text).length > 2 ? null : { key: textKey(text) };
}

/** What the newer claim does to the older. */
export function compareClaims(older: Claim, newer: Claim): Verdict {
  return older.key === newer.key ? "duplicate" : "unrelated";
}

/** Index terms that every claim related to this one holds. */
export function subjectWords(_claim: Claim): string[] {
  return [];
}

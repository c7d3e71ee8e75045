/**
 * A rule's `source` is `import:FILE#rule-TEXT-CUES@HASH`. TEXT is a hash of its text, and CUES a short one of each cue
 * that the file gave it, by which a later import tells those from the cues that someone added.
 */
import type { Labels } from "../../record/fields.js";
import { textHash } from "../../text/same-text.js";

type Cues = Pick<Labels, "when" | "applies" | "commands" | "pinned">;

const SOURCE = /^import:(.*?)(?:#rule-([\da-f]+)-((?:[\da-z]{3})*))?@\w+$/;
const PIN = "pinned";

function mark(cue: string): string {
  return ((textHash(Array.from(cue, (letter) => letter.codePointAt(0)).join("x")) >>> 0) % 36 ** 3)
    .toString(36)
    .padStart(3, "0");
}

export function ruleKey(textDigest: string, { when = [], applies = [], pinned }: Cues): string {
  return `rule-${textDigest}-${[...when, ...applies, ...(pinned ? [PIN] : [])].map(mark).join("")}`;
}

/** The file that an imported memory came from, and for a rule the hash of its text. Null for any other source. */
export function importedFrom(source: string | null | undefined): { file: string; text?: string } | null {
  const [, file, text] = SOURCE.exec(source ?? "") ?? [];
  return file ? { file, text } : null;
}

/** The cues of `next`, and those that `earlier` has and its file did not give it. */
export function withAddedCues(next: Cues, earlier: Cues & Pick<Labels, "source">): Cues {
  const given = new Set(SOURCE.exec(earlier.source ?? "")?.[3]?.match(/.../g));
  const cues: Cues = next.pinned || (earlier.pinned && !given.has(mark(PIN))) ? { pinned: true } : {};
  for (const key of ["when", "applies", "commands"] as const) {
    const all = new Set([...(next[key] ?? []), ...(earlier[key] ?? []).filter((cue) => !given.has(mark(cue)))]);
    if (all.size) cues[key] = [...all];
  }
  return cues;
}

/** Reads sentences that report a change: "the shop moved from A to B". */

import { CONDITIONS, MODALS, wordSet } from "./grammar.js";
import { indexFrom, opensScope, type Word } from "./words.js";

export interface ReportedChange {
  /** Empty when the sentence names only the two values. */
  subject: Word[];
  /** Empty when the sentence names only the new value. */
  former: Word[];
  value: Word[];
}

const CHANGED = wordSet(
  `moved switched changed migrated upgraded downgraded updated raised lowered increased decreased reduced bumped cut
  extended shortened renamed relocated transferred reassigned rescheduled postponed shifted converted ported promoted
  dropped rose fell went grew`,
);
/** These report a change only when both ends are given: "the parcel went to Oslo" does not. */
const NEEDS_ORIGIN = wordSet("went dropped cut converted ported transferred extended");
const HELPERS = wordSet("has have had was were been just recently");
const WHEN = wordSet("last this yesterday today recently after earlier");

export function readChange(words: readonly Word[]): ReportedChange | null {
  const at = indexFrom(
    words,
    0,
    ({ plain }) => CHANGED.has(plain) || ["replaced", "swapped", "succeeded"].includes(plain),
  );
  if (at === words.length || words[at].article) return null;
  const before = words.slice(0, at);
  // "Logs are moved to cold storage" is a routine, and "if it moved" is no report.
  if (before.some(({ plain }) => /^(?:is|are|be|gets?)$/.test(plain) || MODALS.has(plain) || CONDITIONS.has(plain)))
    return null;
  const actor = before.filter(({ plain }) => !HELPERS.has(plain));
  const when = indexFrom(words, at + 3, ({ plain }, index) => WHEN.has(plain) && words[index - 1].plain !== "to");
  const rest = words.slice(at + 1, when);
  return CHANGED.has(words[at].plain) ? readMove(actor, words[at].plain, rest) : readSwap(actor, rest);
}

function readMove(actor: Word[], verb: string, rest: Word[]): ReportedChange | null {
  const from = indexFrom(rest, 0, ({ plain }) => plain === "from");
  const to = indexFrom(rest, 0, ({ plain }) => plain === "to");
  if (
    to >= rest.length - 1 ||
    (from === rest.length && NEEDS_ORIGIN.has(verb) && !["up", "down"].includes(rest[0].plain))
  )
    return null;
  const object = rest
    .slice(0, Math.min(from, to))
    .filter(({ plain }) => !["up", "down", "over", "back"].includes(plain));
  const subject = object.length === 0 ? actor : isSpeaker(actor) ? object : [...actor, ...object];
  if (from < to) return { subject, former: rest.slice(from + 1, to), value: rest.slice(to + 1) };
  return { subject, former: rest.slice(from + 1), value: rest.slice(to + 1, from) };
}

function readSwap(actor: Word[], rest: Word[]): ReportedChange | null {
  const link = indexFrom(rest, 0, ({ plain }) => ["with", "by", "for", "as"].includes(plain));
  if (link >= rest.length - 1) return null;
  const [left, right] = [rest.slice(0, link), rest.slice(link + 1)];
  if (rest[link].plain === "as") return { subject: right, former: left, value: actor };
  if (link === 0) return { subject: [], former: actor, value: right };
  if (!isSpeaker(actor)) return { subject: actor, former: left, value: right };
  const place = indexFrom(right, 1, (word) => opensScope(word) && word.plain !== "for");
  return { subject: right.slice(place + 1), former: left, value: right.slice(0, place) };
}

/** Whether a subject is the writer, or is left out as in an instruction. */
export function isSpeaker(subject: readonly Word[]): boolean {
  return subject.length === 0 || (subject.length === 1 && ["we", "i", "you"].includes(subject[0].form));
}

/** Finds a sentence's main verb from closed word classes, endings and the lexicon. */

import { AUXILIARIES, CONDITIONS, FOREIGN, IRREGULAR_PASTS, MODALS, PREPOSITIONS, RELATIVES } from "./grammar.js";
import { ATTRIBUTES, knownVerb, QUALITIES } from "./lexicon.js";
import { isNumber } from "./quantity.js";
import { indexFrom, type Word } from "./words.js";

/** The index of the main verb: 0 in an instruction, and -1 when none is found. */
export function findVerb(words: readonly Word[], hint: number): number {
  if (words.length < 2) return -1;
  if (hint === 0) return 0;
  const comma = indexFrom(words, 0, (word) => word.plain === ",");
  const start = CONDITIONS.has(words[0].plain) && comma < words.length ? comma + 1 : 1;
  const end = indexFrom(words, start + 1, (word) => CONDITIONS.has(word.plain));
  const relative = indexFrom(words, start, (word) => RELATIVES.has(word.plain));
  const auxiliary = indexFrom(words, start, isAuxiliary);
  const known = indexFrom(words, start, (_, index) => isKnownFinite(words, index));
  const conjunction = indexFrom(words, known, (word) => word.plain === "and" || word.plain === "but");

  if (hint > 0 && hint <= auxiliary && hint < words.length && known >= hint - 1) return Math.min(hint, known);
  if (auxiliary < Math.min(end, relative, conjunction)) return auxiliary;
  const colon = indexFrom(words, 1, (word) => word.plain === ":" || word.plain === "=");
  const label = words[colon - 1].form.replace(/s$/, "");
  const isLabel =
    ATTRIBUTES.has(label) ||
    ATTRIBUTES.has(`${label}s`) ||
    QUALITIES.has(words[colon - 1].form) ||
    (colon < 4 && colon > words.length - 4);
  if (colon < end && (words[colon].plain === "=" || isLabel)) return colon;
  if (known < Math.min(end, relative) && !(isInstruction(words) && words[1].article)) return known;
  if (isInstruction(words)) return 0;
  // A relative clause has its own verb first: "the place where she was born is Oslo".
  const last = words.findLastIndex((word, index) => index < end && isAuxiliary(word));
  if (last > 0) return last;
  if (known < end) return known;
  if (words.some((word) => FOREIGN.has(word.plain))) return -1;
  const guessed = indexFrom(words, start, (_, index) => looksFinite(words, index));
  if (guessed < end) return guessed;
  if (words[0].plain && !words[0].article && words[1].article) return 0;
  return /[a-z]{2}s$/.test(words[words.length - 1].plain) ? words.length - 1 : -1;
}

export function isAuxiliary({ plain }: Word): boolean {
  return AUXILIARIES.has(plain) || MODALS.has(plain);
}

function isInstruction([first]: readonly Word[]): boolean {
  return first.article === "" && knownVerb(first.plain) === first.plain && !/[^s]s$/.test(first.plain);
}

function canBeVerb(words: readonly Word[], index: number): boolean {
  const { plain, article } = words[index];
  const previous = words[index - 1].plain;
  if (article || !/^[a-z-]{2,}$/.test(plain) || PREPOSITIONS.has(plain) || index === words.length - 1) return false;
  if (/[a-z]{2}ing$/.test(plain) && !["bring", "spring", "swing"].includes(plain)) return false;
  return !PREPOSITIONS.has(previous) && !["'s", "our", "my", "their", "its", "all"].includes(previous);
}

/** A verb agrees with what precedes it: "the link expires", "links expire". */
function agrees(words: readonly Word[], index: number): boolean {
  if (IRREGULAR_PASTS.has(words[index].plain)) return true;
  return /(?:[^su]s|ed)$/.test(words[index].plain) || /^(?:we|i|you|people|staff)$|[^s]s$/.test(words[index - 1].form);
}

function isKnownFinite(words: readonly Word[], index: number): boolean {
  if (!canBeVerb(words, index)) return false;
  const { plain } = words[index];
  const verb = knownVerb(plain);
  if (!verb || (verb === plain && !agrees(words, index))) return false;
  // In "reset links expire after a day" the first candidate is a noun.
  const next = words[index + 1];
  const isNoun = plain.endsWith("s") && !next.article && knownVerb(next.plain) === next.plain;
  const after = words[index + 2];
  return !(isNoun && after && (PREPOSITIONS.has(after.plain) || after.article !== "") && !ATTRIBUTES.has(next.plain));
}

function looksFinite(words: readonly Word[], index: number): boolean {
  if (!canBeVerb(words, index) || !agrees(words, index)) return false;
  const next = words[index + 1];
  const opensObject = (word?: Word): boolean =>
    !!word && (word.plain === "" || word.article !== "" || PREPOSITIONS.has(word.plain) || isNumber(word));
  return (
    opensObject(next) || !(opensObject(words[index + 2]) && /s$/.test(words[index].plain) && !/s$/.test(next.plain))
  );
}

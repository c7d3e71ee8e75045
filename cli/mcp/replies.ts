import { counted } from "../../lib/model/text/plain-text.js";
import type { Memory } from "../../lib/operations/core/present.js";
import type { Added } from "../../lib/operations/memories/added.js";
import type { Hit } from "../../lib/operations/memories/hits.js";

// A reply is paid for in the agent's context, and clients cap it at about 25,000 tokens.
const BODY_LENGTH = 2000;
const LIST_BYTES = 40_000;

/** A memory without what repeats its text, and without the keys that are null, false or empty. */
export function lean({ name: _name, path: _path, title, ...memory }: Memory): object {
  const entries = Object.entries<unknown>({
    id: memory.id,
    title: title === memory.body ? null : title,
    ...(memory as object),
  });
  return Object.fromEntries(
    entries.filter(([, value]) => value !== null && value !== false && !(Array.isArray(value) && !value.length)),
  );
}

/** As `lean`, with a long body cut. */
export function abridged(memory: Memory): object {
  if (memory.body.length <= BODY_LENGTH) return lean(memory);
  return { ...lean(memory), body: memory.body.slice(0, BODY_LENGTH), truncated: true };
}

/** As `abridged`, with the best-matching line when that lies beyond the cut. */
export function abridgedHit({ score: _score, match, ...memory }: Hit): object {
  const kept = match.text === memory.title || memory.body.slice(0, BODY_LENGTH).includes(match.text);
  return { ...abridged(memory), ...(!kept && { match: { ...match, text: match.text.slice(0, BODY_LENGTH) } }) };
}

export function written({ memory, closed, mayReplace, ...rest }: Added): object {
  return {
    ...rest,
    memory: { ...abridged(memory), path: memory.path },
    closed: closed.map(abridged),
    mayReplace: mayReplace.map(abridged),
  };
}

/** The items that fit one reply under `key`, taken from the given end, and a count of those left out. */
export function listed(key: string, items: readonly object[], end: "first" | "last" = "first"): object {
  let bytes = 0;
  const fitting = (end === "first" ? items : items.toReversed()).filter((item) => {
    bytes += Buffer.byteLength(JSON.stringify(item));
    return bytes <= LIST_BYTES;
  });
  const leftOut = items.length - fitting.length;
  return {
    [key]: end === "first" ? fitting : fitting.reverse(),
    ...(leftOut > 0 && { leftOut: `${counted(leftOut, "item")}; these are the ${end} ${fitting.length}` }),
  };
}

import { shortId } from "../../lib/model/record/names.js";
import { counted } from "../../lib/model/text/plain-text.js";
import type { Memory } from "../../lib/operations/core/present.js";
import type { Added } from "../../lib/operations/memories/added.js";
import type { Hit } from "../../lib/operations/memories/hits.js";
import { CONTENT_BYTES, cut, cutToBytes, fitted, jsonBytes } from "./bounds.js";

const BODY_LENGTH = 2000;
const PAGE_BYTES = 30_000;
const NO_CUE = "No when or applies was given, so this is recalled only by its own words. Add them with lerim_edit.";

/** These repeat a memory's text, or say how it was found. */
const LEFT_OUT = ["name", "path", "score", "match"];

/** A memory without what repeats its text, and without the keys that are null, false or empty. */
export function lean(memory: Memory): object {
  const kept: Record<string, unknown> = {};
  for (const key of Object.keys(memory)) {
    const value = memory[key as keyof Memory];
    const isLeftOut = LEFT_OUT.includes(key) || (key === "title" && value === memory.body);
    const isEmpty = value === null || value === false || (Array.isArray(value) && !value.length);
    if (!isLeftOut && !isEmpty) kept[key] = value;
  }
  return kept;
}

/** As `lean`, with a long body cut. */
export function abridged(memory: Memory): object {
  if (memory.body.length <= BODY_LENGTH) return lean(memory);
  return { ...lean(memory), body: cut(memory.body, BODY_LENGTH), truncated: true };
}

/** As `abridged`, with the best-matching line when that lies beyond the cut. */
export function abridgedHit(hit: Hit): object {
  const { match, title, body } = hit;
  const isShown = match.text === title || body.slice(0, BODY_LENGTH).includes(match.text);
  return isShown ? abridged(hit) : { ...abridged(hit), match: { ...match, text: cut(match.text, BODY_LENGTH) } };
}

/** A memory with as much of its body from `offset` as fits a reply, and where the rest starts. */
export function page(memory: Memory, offset = 0): object {
  const start = cut(memory.body, offset).length;
  const body = cutToBytes(memory.body.slice(start), PAGE_BYTES);
  const end = start + body.length;
  const labels = fitted({ ...lean(memory), body: "" }, CONTENT_BYTES - PAGE_BYTES);
  return { ...labels, body, ...(end < memory.body.length && { nextOffset: end }) };
}

function settleNow({ id }: Memory, rivals: readonly Memory[]): string {
  const old = rivals.length === 1 ? `"${shortId(rivals[0].id)}"` : "OLD";
  return `Settle this now, while you know. For each memory in mayReplace: if yours replaces it, call lerim_supersede (old ${old}, new "${shortId(id)}"); if both are true, call lerim_keep (ids [${old}, "${shortId(id)}"]). Until then readers are told that they may disagree.`;
}

export function written({ memory, closed, mayReplace, ...rest }: Added): object {
  const hasCue = memory.when || memory.applies || memory.commands || memory.pinned || memory.cites;
  return {
    ...rest,
    memory: { ...abridged(memory), path: memory.path },
    closed: closed.map(abridged),
    mayReplace: mayReplace.map(abridged),
    ...(mayReplace.length > 0 && { settle: settleNow(memory, mayReplace) }),
    ...(!hasCue && { advice: NO_CUE }),
  };
}

/** The items that fit one reply under `key`, taken from the given end, and a count of those left out. */
export function listed(key: string, items: readonly object[], end: "first" | "last" = "first"): object {
  if (jsonBytes(items) <= CONTENT_BYTES) return { [key]: items };
  let bytes = 0;
  const fitting: object[] = [];
  for (const whole of end === "first" ? items : items.toReversed()) {
    const item = fitted(whole, CONTENT_BYTES);
    bytes += jsonBytes(item);
    if (bytes > CONTENT_BYTES) break;
    fitting.push(item);
  }
  const leftOut = items.length - fitting.length;
  return {
    [key]: end === "first" ? fitting : fitting.reverse(),
    ...(leftOut > 0 && { leftOut: `${counted(leftOut, "item")}; these are the ${end} ${fitting.length}` }),
  };
}

/** Lists the memories under each of their keys, so that those that may rival one are found without reading any. */

import { fnv1a } from "../../model/text/same-text.js";
import type { Traits } from "./sketch.js";

/** A key is a hash whose two lowest bits say of what. The last bit turns a term's key into the one against it. */
export const KIND = { term: 0, against: 1, shared: 2, mask: 3 } as const;

/** An edit mostly leaves this many terms at one end of a text as they were. */
const END_TERMS = 3;
const KEY_END = 2 ** 30;
const KEYS_A_SHARE = 4;
/** More than a segment has memories. With a key, it makes one exact number. */
const RANKS = 2 ** 23;

export type KeyLists = {
  /** Every key once, ascending, and last a number above all keys. */
  listKeys: Uint32Array;
  /** Where in `listKeys` each of some equal shares of all possible keys starts. */
  listShares: Uint32Array;
  /** Where each key's rows start in `listRows`, and a last entry for their end. */
  listStarts: Uint32Array;
  /** Oldest first, by the dates that the files state. */
  listRows: Uint32Array;
};

function keyOf(text: string, kind: number): number {
  return ((fnv1a(text) >>> 2) & ~KIND.mask) | kind;
}

export function keysOf({ title, subject, terms, targets }: Traits): number[] {
  const all = [...terms];
  const shared = [title, subject, all.slice(0, END_TERMS).join(), all.slice(-END_TERMS).join()];
  const keys = [
    ...shared.flatMap((text, which) => (text ? keyOf(which + text, KIND.shared) : [])),
    ...targets.slice(0, 1).map((term) => keyOf(term, KIND.against)),
    ...all.map((term) => keyOf(term, KIND.term)),
  ];
  return [...new Set(keys)];
}

/** Inverts the `keys` of each of `rows`, which come oldest first. */
export function keyListsOf(keys: Uint32Array, offsets: Uint32Array, rows: readonly number[]): KeyLists {
  const pairs = new Float64Array(keys.length);
  for (let rank = 0; rank < rows.length; rank++)
    for (let at = offsets[rows[rank]]; at < offsets[rows[rank] + 1]; at++) pairs[at] = keys[at] * RANKS + rank;
  pairs.sort();
  const [listKeys, listStarts, listRows] = [1, 1, 0].map((more) => new Uint32Array(keys.length + more));
  let lists = 0;
  for (let at = 0; at < pairs.length; at++) {
    const key = Math.floor(pairs[at] / RANKS);
    listRows[at] = rows[pairs[at] - key * RANKS];
    if (!lists || listKeys[lists - 1] !== key) listKeys[lists++] = key;
    listStarts[lists] = at + 1;
  }
  listKeys[lists] = KEY_END;
  const listShares = new Uint32Array(Math.floor(lists / KEYS_A_SHARE) + 1);
  for (let share = 0, at = 0; share < listShares.length; share++) {
    while (Math.floor((listKeys[at] / KEY_END) * listShares.length) < share) at++;
    listShares[share] = at;
  }
  return { listKeys: listKeys.slice(0, lists + 1), listShares, listStarts: listStarts.slice(0, lists + 1), listRows };
}

/** The number of a key's list; -1 if it has none. */
export function listOf(listKeys: Uint32Array, listShares: Uint32Array, key: number): number {
  let at = listShares[((key / KEY_END) * listShares.length) | 0];
  while (listKeys[at] < key) at++;
  return listKeys[at] === key ? at : -1;
}

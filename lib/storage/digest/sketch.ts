/** A few numbers for each memory, by which most pairs are known to be no rivals without reading either. */

import { LEAST_OVERLAP } from "../../model/rule/likeness.js";
import { fnv1a } from "../../model/text/same-text.js";

// Where each number is. A hash is 0 where a memory has no such thing.
const TERM_COUNT = 0;
const TITLE = 1;
const SUBJECT = 2;
const TELLING = 3;
const HAS_TARGETS = 4;
/** The bits of its targets, a byte each. */
const TARGETS = 5;
/** Two numbers that change with its file. */
const VERSION = 6;
/** 256 bits, of which each term sets one. */
const BITS = 8;
export const SKETCH_WIDTH = 16;

const MOST_TARGETS = 4;

/** The numbers in `values` from `at`. */
export interface Sketch {
  values: Uint32Array;
  at: number;
}

export interface Traits {
  title: string;
  subject: string | null;
  terms: ReadonlySet<string>;
  /** The terms of what a denial or a named change speaks against, whatever subject that has. */
  targets: readonly string[];
  /** Equal for texts with the same telling words, in any order. */
  telling: string;
}

function hashOf(text: string | null): number {
  return text ? fnv1a(text) || 1 : 0;
}

function bitOf(term: string): number {
  return Math.imul(fnv1a(term), 0x9e3779b1) >>> 24;
}

/** `file` is given for a memory that is stored. */
export function sketchOf(traits: Traits, file?: { path: string; blob: string }): Sketch {
  const { title, subject, terms, targets, telling } = traits;
  const values = new Uint32Array(SKETCH_WIDTH);
  values[TERM_COUNT] = terms.size;
  values[TITLE] = hashOf(title);
  values[SUBJECT] = hashOf(subject);
  values[TELLING] = hashOf(telling);
  values[HAS_TARGETS] = Number(targets.length > 0);
  for (let i = 0; i < MOST_TARGETS && targets.length; i++)
    values[TARGETS] |= bitOf(targets[i] ?? targets[0]) << (8 * i);
  // A record takes some of its fields from its path.
  for (let i = 0; i < 2 && file; i++)
    values[VERSION + i] = Number.parseInt(file.blob.slice(8 * i, 8 * i + 8), 16) ^ fnv1a(file.path);
  for (const term of terms) {
    const bit = bitOf(term);
    values[BITS + (bit >>> 5)] |= 1 << bit;
  }
  return { values, at: 0 };
}

/** Never less than the `overlap` of their terms, and seldom much more: each bit that differs is a term unshared. */
export function mostOverlap({ values: ours, at: i }: Sketch, { values: theirs, at: j }: Sketch): number {
  const a = ours[i + TERM_COUNT];
  const b = theirs[j + TERM_COUNT];
  let unshared = 0;
  for (let word = BITS; word < SKETCH_WIDTH; word++) {
    // The set bits are counted in pairs, then in fours, then in bytes.
    let bits = ours[i + word] ^ theirs[j + word];
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    unshared += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return a && b && 1 - Math.max(unshared, Math.abs(a - b)) / (a + b);
}

/** Whether `a` has targets and `b` may hold them all. */
function aimsAt(a: Sketch, b: Sketch): boolean {
  if (!a.values[a.at + HAS_TARGETS]) return false;
  for (let i = 0; i < MOST_TARGETS; i++) {
    const bit = (a.values[a.at + TARGETS] >>> (8 * i)) & 0xff;
    if (!(b.values[b.at + BITS + (bit >>> 5)] & (1 << bit))) return false;
  }
  return true;
}

function share(hash: number, a: Sketch, b: Sketch): boolean {
  return a.values[a.at + hash] !== 0 && a.values[a.at + hash] === b.values[b.at + hash];
}

/** Whether one may close the other: they have one subject, or one speaks against what the other holds. */
export function areOnOneMatter(a: Sketch, b: Sketch): boolean {
  return share(SUBJECT, a, b) || aimsAt(a, b) || aimsAt(b, a);
}

/** Higher for likelier rivals; 0 for two memories that are not worth reading. */
export function likelihood(a: Sketch, b: Sketch): number {
  const overlap = mostOverlap(a, b);
  if (share(TITLE, a, b) || areOnOneMatter(a, b)) return 1 + overlap;
  return overlap >= LEAST_OVERLAP ? overlap : 0;
}

export function tellingHash({ values, at }: Sketch): number {
  return values[at + TELLING];
}

/** 52 bits that stand for these two files, as they are and in this order. */
export function pairHash({ values: ours, at: i }: Sketch, { values: theirs, at: j }: Sketch): number {
  const high = Math.imul(ours[i + VERSION], 0x9e3779b1) + theirs[j + VERSION];
  const low = Math.imul(ours[i + VERSION + 1], 0x85ebca6b) + theirs[j + VERSION + 1];
  return (high >>> 0) * 2 ** 20 + (low >>> 12);
}

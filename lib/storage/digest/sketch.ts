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
  values: Int32Array;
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
  const values = new Int32Array(SKETCH_WIDTH);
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

// These run thousands of times in a process that is too short to optimise them, so they take plain numbers.

/** Never less than the `overlap` of their terms, and seldom much more: each bit that differs is a term unshared. */
export function mostOverlap(ours: Int32Array, i: number, theirs: Int32Array, j: number): number {
  const a = ours[i + TERM_COUNT];
  const b = theirs[j + TERM_COUNT];
  let unshared = 0;
  for (let word = BITS; word < SKETCH_WIDTH; word++) {
    // The set bits are counted in pairs, then in fours, then in bytes.
    let bits = ours[i + word] ^ theirs[j + word];
    bits = (bits - ((bits >>> 1) & 0x55555555)) | 0;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    unshared += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return a && b && 1 - Math.max(unshared, a - b, b - a) / (a + b);
}

/** Whether theirs may hold all the targets of ours. */
function mayHoldTargets(ours: Int32Array, i: number, theirs: Int32Array, j: number): boolean {
  for (let shift = 0; shift < 8 * MOST_TARGETS; shift += 8) {
    const bit = (ours[i + TARGETS] >>> shift) & 0xff;
    if (!(theirs[j + BITS + (bit >>> 5)] & (1 << bit))) return false;
  }
  return true;
}

function shareMatter(ours: Int32Array, i: number, theirs: Int32Array, j: number): boolean {
  return (
    (ours[i + SUBJECT] === theirs[j + SUBJECT] && ours[i + SUBJECT] !== 0) ||
    (ours[i + HAS_TARGETS] === 1 && mayHoldTargets(ours, i, theirs, j)) ||
    (theirs[j + HAS_TARGETS] === 1 && mayHoldTargets(theirs, j, ours, i))
  );
}

/** Higher for likelier rivals; 0 for two memories that are not worth reading. */
export function likelihood(ours: Int32Array, i: number, theirs: Int32Array, j: number): number {
  const overlap = mostOverlap(ours, i, theirs, j);
  if ((ours[i + TITLE] === theirs[j + TITLE] && ours[i + TITLE] !== 0) || shareMatter(ours, i, theirs, j))
    return 1 + overlap;
  return overlap >= LEAST_OVERLAP ? overlap : 0;
}

export function mayBeRivals(a: Sketch, b: Sketch): boolean {
  return likelihood(a.values, a.at, b.values, b.at) > 0;
}

/** Whether one may close the other: they have one subject, or one speaks against what the other holds. */
export function areOnOneMatter(a: Sketch, b: Sketch): boolean {
  return shareMatter(a.values, a.at, b.values, b.at);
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

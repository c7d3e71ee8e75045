/** A few numbers for each memory, by which most pairs are known to be no rivals without reading either. */

import { fnv1a } from "../../model/text/same-text.js";

/** Hashes by which memories are looked up; 0 where a memory has none. */
const SKETCH_KEYS = ["titles", "subjects", "openings", "endings", "targets"] as const;
export type SketchKey = (typeof SKETCH_KEYS)[number];

const BIT_WORDS = 8;
const FIRST_BITS = 2;
/** The number of terms, the bits of its targets a byte each, then 256 bits of which each term sets one. */
export const SKETCH_WIDTH = FIRST_BITS + BIT_WORDS;
const MOST_TARGETS = 4;
/** An edit mostly leaves this many terms at one end of a text as they were. */
const END_TERMS = 3;

export type SketchColumns = Record<SketchKey | "sketches", Uint32Array>;

/** One row of such columns. */
export interface Sketch {
  columns: SketchColumns;
  row: number;
}

export interface Traits {
  title: string;
  subject: string | null;
  terms: ReadonlySet<string>;
  /** The terms of what a denial or a named change speaks against, whatever subject that has. */
  targets: readonly string[];
}

export function sketchColumns(size: number): SketchColumns {
  const [titles, subjects, openings, endings, targets] = SKETCH_KEYS.map(() => new Uint32Array(size));
  return { titles, subjects, openings, endings, targets, sketches: new Uint32Array(size * SKETCH_WIDTH) };
}

export function keyOf(text: string | null | undefined): number {
  return text ? fnv1a(text) || 1 : 0;
}

function bitOf(term: string): number {
  return Math.imul(fnv1a(term), 0x9e3779b1) >>> 24;
}

export function drawSketch({ columns, row }: Sketch, { title, subject, terms, targets }: Traits): void {
  const { sketches } = columns;
  const start = row * SKETCH_WIDTH;
  columns.titles[row] = keyOf(title);
  columns.subjects[row] = keyOf(subject);
  columns.openings[row] = keyOf([...terms].slice(0, END_TERMS).join());
  columns.endings[row] = keyOf([...terms].slice(-END_TERMS).join());
  columns.targets[row] = keyOf(targets[0]);
  sketches[start] = terms.size;
  for (let i = 0; i < MOST_TARGETS && targets.length; i++)
    sketches[start + 1] |= bitOf(targets[i] ?? targets[0]) << (8 * i);
  for (const term of terms) {
    const bit = bitOf(term);
    sketches[start + FIRST_BITS + (bit >>> 5)] |= 1 << bit;
  }
}

/** Never less than the `overlap` of their terms, and seldom much more: each bit that differs is a term unshared. */
export function mostOverlap(a: Sketch, b: Sketch): number {
  const ours = a.columns.sketches;
  const theirs = b.columns.sketches;
  const i = a.row * SKETCH_WIDTH;
  const j = b.row * SKETCH_WIDTH;
  let unshared = 0;
  for (let word = FIRST_BITS; word < SKETCH_WIDTH; word++) {
    // The set bits are counted in pairs, then in fours, then in bytes.
    let bits = ours[i + word] ^ theirs[j + word];
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    unshared += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return ours[i] && theirs[j] && 1 - Math.max(unshared, Math.abs(ours[i] - theirs[j])) / (ours[i] + theirs[j]);
}

/** Whether `a` has targets and `b` may hold them all. */
export function aimsAt(a: Sketch, b: Sketch): boolean {
  if (!a.columns.targets[a.row]) return false;
  const targets = a.columns.sketches[a.row * SKETCH_WIDTH + 1];
  for (let i = 0; i < MOST_TARGETS; i++) {
    const bit = (targets >>> (8 * i)) & 0xff;
    if (!(b.columns.sketches[b.row * SKETCH_WIDTH + FIRST_BITS + (bit >>> 5)] & (1 << bit))) return false;
  }
  return true;
}

export function shareKey(key: SketchKey, a: Sketch, b: Sketch): boolean {
  return a.columns[key][a.row] !== 0 && a.columns[key][a.row] === b.columns[key][b.row];
}

/** What the files of a store say. Times are milliseconds since the epoch. */

import type { GivenLabels, Labels } from "./fields.js";

export type Primitive = "decision" | "learning" | "summary";

/** Lines of the project's code that a claim rests on. */
export interface Citation {
  /** Relative to the project's root, with forward slashes. */
  path: string;
  /** First and last line, from 1. Both are null when the whole file is cited. */
  from: number | null;
  to: number | null;
  fingerprint: string;
}

export interface MemoryRecord extends Labels {
  type: "memory";
  id: string;
  title: string;
  body: string;
  primitive: Primitive;
  /** Null when the file gives no date: git or the file system then supplies one. */
  created: number | null;
  supersedes: string[];
  restores: string | null;
  cites: Citation[];
  /** Under `archived/`, or marked as archived in the way of the earlier Lerim. */
  archived: boolean;
  /** The lines of the file, from 1, on which the title and the body start. */
  titleLine: number;
  bodyLine: number;
}

export interface Tombstone {
  type: "tombstone";
  id: string;
  closes: string;
  at: number;
  reason: "forgotten" | "superseded";
  by: string | null;
  why: string | null;
  /** The records that had `closes` and `by` replacing each other in a circle. Their word on these two no longer counts. */
  overrules?: string[];
}

/** Says that one memory is still true, or that several are true together. */
export interface Keeping {
  type: "keeping";
  id: string;
  keeps: string[];
  at: number;
}

export interface Reading {
  type: "reading";
  id: string;
  habit: string;
  /** A decimal number with its digits as they were typed. */
  value: string;
  unit: string | null;
  /** The cadence, as a span such as `7d`. */
  every: string;
  source: string | null;
  at: number;
}

/** Stands for a record that was erased, and holds none of its text. */
export interface Marker {
  type: "purge";
  id: string;
  /** The id of the erased record. */
  purges: string;
  at: number;
  by: string;
  /** What it had replaced, which stays closed. */
  replaced: string[];
  /** What it claimed to replace, yet was live when it was purged. */
  spares: string[];
  salt: string;
  /** A short, salted hash of each text that it had. */
  prints: string[];
}

/** A file, or one line of it, that cannot be read. */
export interface Problem {
  type: "problem";
  line: number;
  code: "unreadable" | "conflict" | "symlink" | "size";
  message: string;
}

export type StoreRecord = MemoryRecord | Tombstone | Keeping | Reading | Marker | Problem;

/** What a writer or an importer gives for a new memory. */
export interface Draft extends GivenLabels {
  body: string;
  title?: string;
  primitive?: Primitive;
  created?: number;
}

export const DEFAULT_CADENCE = "7d";

/** Starts the `source` of a memory that `sync` took from a transcript. */
export const EXTRACTED = "sync:";

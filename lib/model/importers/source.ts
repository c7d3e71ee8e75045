import { LerimError } from "../error.js";
import { Fault } from "../format/fault.js";
import type { Draft } from "../record/records.js";

export const FORMATS = [
  "adr",
  "claude-memory",
  "rules",
  "cursor-rules",
  "mcp-memory",
  "mulch",
  "lerim",
  "markdown",
  "jsonl",
] as const;
export type Format = (typeof FORMATS)[number];

/** One file of what is being imported. */
export interface SourceFile {
  /** Absolute, with forward slashes. */
  path: string;
  bytes: Uint8Array;
  /** The path in the project of the rules file as which an agent reads it: its own, a link's or its includer's. */
  loadedAs?: string;
}

/** A memory as every reader yields it. */
export interface SourceMemory {
  /** The file that it came from. */
  path: string;
  /** Where the file was before its tool moved it to an archive. A second import knows it by this. */
  formerPath?: string;
  /** Tells it from the others in that file, the same on every import. Null where lines have no identity. */
  key: string | null;
  /** One of a rules file's many, which a second import knows by its text. */
  isRule?: boolean;
  /** For an entry of a log: the keys of all its entries, so that a second import can tell which were deleted. */
  keysInFile?: readonly string[];
  /** The line that it came from, in a file that holds one memory a line. */
  line?: number;
  /** With no `created`, the file's date in git or on disk is used. */
  draft: Draft;
  /** About the user and not the project: it goes to the global store. */
  personal?: boolean;
  /** An agent wrote it for one person: it goes to the global store unless the user shares it. */
  agentsOwn?: boolean;
  /** The source says that it no longer holds. `by` is the `memoryName` of its successor. */
  closed?: { why: string; by?: string; at?: number };
}

export interface Skipped {
  path: string;
  line?: number;
  reason: string;
}

/** What a reader makes of its files. */
export interface Yield {
  memories: SourceMemory[];
  skipped: Skipped[];
}

export interface SourceContents extends Yield {
  formats: Format[];
  /** The rules files that were read, those that hold no rule included. */
  rulesFiles: string[];
}

/** What one memory of an import calls another. */
export function memoryName(path: string, key?: string | null): string {
  return key ? `${path}#${key}` : path;
}

/** Runs a reader. When it refuses its input, the refusal is added to `skipped` and there is no result. */
export function orSkip<T>(skipped: Skipped[], path: string, read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof LerimError)) throw error;
    skipped.push({ path, ...(error instanceof Fault && { line: error.problem.line }), reason: error.message });
    return [];
  }
}

/** Leaves a whole file out, for this reason. */
export function skip(reason: string): never {
  throw new LerimError("bad-import", reason);
}

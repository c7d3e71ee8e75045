import type { Draft } from "../records.js";

export const FORMATS = ["adr", "claude-memory", "cursor-rules", "mcp-memory", "lerim", "markdown", "jsonl"] as const;
export type Format = (typeof FORMATS)[number];

/** One file of what is being imported. */
export interface SourceFile {
  /** Absolute, with forward slashes. */
  path: string;
  bytes: Uint8Array;
}

/** A memory as every reader yields it. */
export interface SourceMemory {
  /** The file that it came from. */
  path: string;
  /** Tells it from the others in that file, the same on every import. Null where lines have no identity. */
  key: string | null;
  /** The line that it came from, in a file that holds one memory a line. */
  line?: number;
  /** With no `created`, the file's date in git or on disk is used. */
  draft: Draft;
  /** About the user and not the project: it goes to the global store. */
  personal?: boolean;
  /** The source says that it no longer holds. `by` is the path of its successor. */
  closed?: { why: string; by?: string; at?: number };
}

export interface Skipped {
  path: string;
  line?: number;
  reason: string;
}

export interface SourceContents {
  formats: Format[];
  memories: SourceMemory[];
  skipped: Skipped[];
}

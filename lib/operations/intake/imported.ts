import type { Format, Skipped } from "../../model/importers/source.js";
import type { Scope } from "../../storage/location/store-location.js";

export interface ImportOptions {
  /** The format, in place of the guess. */
  from?: Format;
  /** Puts personal files and agents' own memory in the project's store. Notes about the user stay personal. */
  share?: boolean;
  /** Says what would happen, and writes nothing. */
  dryRun?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface ImportedMemory {
  /** Null in a dry run. */
  id: string | null;
  title: string;
  scope: Scope;
  outcome: "added" | "updated";
  closed: boolean;
}

export interface Imported {
  status: "imported" | "queued" | "dry-run";
  formats: Format[];
  added: number;
  /** Changed at the source, so that a new memory supersedes the old. */
  updated: number;
  /** Closed because the source says so. */
  closed: number;
  duplicates: number;
  /** Closed or purged in the store since an earlier import, and not brought back. */
  forgotten: number;
  memories: ImportedMemory[];
  skipped: Skipped[];
}

import { readImportLines } from "../format/import-lines.js";
import type { Format, SourceContents, SourceFile } from "./source.js";

/** Whether a file found in a folder is worth reading, by its name alone. */
export function isImportable(path: string): boolean {
  return /\.jsonl$/i.test(path);
}

/** The memories in these files. */
export function readSource(files: readonly SourceFile[], from?: Format): SourceContents {
  const memories = files.flatMap(({ path, bytes }) =>
    readImportLines(bytes).map((read) => ({ path, key: null, ...read })),
  );
  return { formats: [from ?? "jsonl"], memories, skipped: [] };
}

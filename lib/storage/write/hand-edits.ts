import fs from "node:fs";
import { join } from "node:path";
import { isRecordPath } from "../../model/format/paths.js";
import { MAX_FILE_BYTES } from "../../model/record/limits.js";
import { CARDS } from "../../model/record/names.js";
import { findCredentials } from "../../model/text/credentials.js";
import { conflictMarkers, fencedMarkers, withUnixLineEnds } from "../../model/text/markdown.js";
import { statOf } from "../files.js";
import type { FileChange } from "../git/tree.js";

/** A file that must not go into git as it is. */
export interface Held {
  path: string;
  code: "policy" | "size" | "conflict" | "symlink";
  /** Completes a sentence that starts with the path. */
  cause: string;
}

export const TOP_FILES = [...CARDS, "README.md", "lerim.json", ".gitignore", ".gitattributes"];

/** Whether lerim may commit this path. It does not ask `.gitignore`, which a pull can change. */
export function isShared(path: string): boolean {
  return (
    TOP_FILES.includes(path) || path.startsWith(".github/") || /^memory\/.*\.(md|markdown|jsonl|gitkeep)$/is.test(path)
  );
}

/** The line and kind of the first credential in a file's bytes. */
export function credentialIn(bytes: Buffer): { line: number; kind: string } | null {
  // A file saved as UTF-16 has a NUL beside each letter of a token.
  const text = bytes.toString().replaceAll("\0", "");
  const [found] = findCredentials(text);
  return found ? { line: text.slice(0, found.index).split("\n").length, kind: found.kind } : null;
}

/** The line of the first conflict marker in a file, unless it is a memory that quotes some. */
export function conflictIn(path: string, bytes: Buffer): number | null {
  const quoted = isRecordPath(path) && bytes.includes("\nquoted_markers:");
  const text = withUnixLineEnds(bytes.toString());
  const [fenced, counted] = [fencedMarkers(text), /^fenced_markers: (\d+)/m.exec(text)?.[1]];
  if (counted && fenced.length > Number(counted)) return fenced[0].line;
  return (quoted ? null : conflictMarkers(text)[0]?.line) ?? null;
}

/** The files as they are on disk, a missing one as a deletion, less those that must be held back. */
export function readForCommit(root: string, paths: readonly string[]): { changes: FileChange[]; held: Held[] } {
  const changes: FileChange[] = [];
  const held: Held[] = [];
  for (const path of paths) {
    const stat = statOf(join(root, path));
    if (!stat || stat.isDirectory()) changes.push([path, null]);
    else if (!stat.isFile()) held.push({ path, code: "symlink", cause: "is not a regular file" });
    else if (stat.size > MAX_FILE_BYTES) held.push({ path, code: "size", cause: "is larger than 1 MB" });
    else {
      const bytes = fs.readFileSync(join(root, path));
      const [credential, conflict] = [credentialIn(bytes), conflictIn(path, bytes)];
      if (credential)
        held.push({
          path,
          code: "policy",
          cause: `holds a credential (${credential.kind}) on line ${credential.line}`,
        });
      else if (conflict) held.push({ path, code: "conflict", cause: `holds conflict markers on line ${conflict}` });
      else changes.push([path, bytes]);
    }
  }
  return { changes, held };
}

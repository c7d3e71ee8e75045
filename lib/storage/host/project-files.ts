import fs from "node:fs";
import { join } from "node:path";
import { linesOf } from "../../model/record/fingerprint.js";
import { errorCode } from "../files.js";

const MAX_CITED_BYTES: number = 4 * 1024 * 1024;

/** The lines of one of the project's files, or why it cannot be cited. Symlinks may not lead out of the project. */
export function readProjectFile(worktree: string, path: string): { lines: string[] } | { fault: string } {
  try {
    const real = fs.realpathSync.native(join(worktree, path));
    if (!join(real, "/").startsWith(join(worktree, "/"))) return { fault: `it is outside the project, ${worktree}` };
    const stat = fs.statSync(real);
    if (!stat.isFile())
      return { fault: stat.isDirectory() ? "it is a folder, not a file" : "it is not a regular file" };
    if (stat.size > MAX_CITED_BYTES) return { fault: "it is larger than 4 MB, and a file of up to 4 MB can be cited" };
    return { lines: linesOf(fs.readFileSync(real, "utf8")) };
  } catch (error) {
    const code = errorCode(error);
    return {
      fault: code === "ENOENT" || code === "ENOTDIR" ? "the file does not exist" : `it cannot be read (${code})`,
    };
  }
}

/** The lines of one of the project's files; null when it cannot be cited. */
export function projectLines(worktree: string, path: string): string[] | null {
  const file = readProjectFile(worktree, path);
  return "lines" in file ? file.lines : null;
}

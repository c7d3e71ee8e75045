import fs from "node:fs";
import { join } from "node:path";
import { linesOf } from "../../model/record/fingerprint.js";

const MAX_CITED_BYTES: number = 4 * 1024 * 1024;

/** The lines of one of the project's files; null when it is missing, too large, or a symlink leads out of the project. */
export function projectLines(worktree: string, path: string): string[] | null {
  try {
    const real = fs.realpathSync.native(join(worktree, path));
    const stat = fs.statSync(real);
    if (!real.startsWith(join(worktree, "/")) || !stat.isFile() || stat.size > MAX_CITED_BYTES) return null;
    return linesOf(fs.readFileSync(real, "utf8"));
  } catch {
    return null;
  }
}

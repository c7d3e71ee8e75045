import fs from "node:fs";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import { statOf } from "../../storage/files.js";
import { realPath } from "../../storage/location/locate.js";
import { type Session, userPath } from "./session.js";

/** Past the symlinks of the part that exists, such as macOS's /tmp. */
function resolved(path: string): string {
  const parent = dirname(path);
  return parent === path || statOf(path) ? realPath(path) : join(resolved(parent), basename(path));
}

/** An absolute path from the project's root, with forward slashes; empty for the root, and null outside it. */
export function fromRoot({ worktree }: Session, path: string): string | null {
  const inside = (full: string): string | null => {
    const rest = relative(worktree, full).replaceAll("\\", "/");
    return /^\.\.(\/|$)/.test(rest) || isAbsolute(rest) ? null : rest;
  };
  try {
    return inside(path) ?? inside(resolved(path));
  } catch {
    // The system refuses it as a path.
    return null;
  }
}

/**
 * Paths as a person or an agent gives them, from the project's root. One that is relative starts in `folder`, unless
 * only the root has it. Those outside the project are left out.
 */
export function projectPaths(session: Session, paths: readonly string[], folder = session.environment.cwd): string[] {
  const isThere = (path: string): boolean => fs.existsSync(path);
  const found = paths.map((path) => {
    const [near, atRoot] = [folder, session.worktree].map((cwd) => userPath({ ...session.environment, cwd }, path));
    const here = fromRoot(session, near);
    return near !== atRoot && (here === null || (!isThere(near) && isThere(atRoot))) && !path.startsWith("..")
      ? fromRoot(session, atRoot)
      : here;
  });
  return [...new Set(found.filter((path) => path !== null))];
}

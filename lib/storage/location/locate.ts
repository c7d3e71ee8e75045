import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { LerimError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import { readText, statOf } from "../files.js";
import type { Environment } from "./environment.js";

export const STORE_FOLDER = ".lerim";

export interface Checkout {
  /** The top of the working tree. */
  root: string;
  /** The git folder of this working tree alone. */
  gitDir: string;
  /** The git folder that all of the repository's worktrees share. */
  commonDir: string;
  /** The main working tree: `root` itself, unless this is a linked worktree. */
  main: string;
}

export interface ProjectPlace {
  /** The store's folder, which need not exist yet. */
  root: string;
  /** The top of the project that the user is working in. */
  worktree: string;
}

export function* ancestors(start: string): Generator<string> {
  for (let folder = start; ; folder = dirname(folder)) {
    yield folder;
    if (dirname(folder) === folder) return;
  }
}

export function realPath(path: string): string {
  return fs.existsSync(path) ? fs.realpathSync.native(path) : path;
}

/** The project repository around `start`, read from the files that gitrepository-layout(5) describes. */
export function findCheckout(start: string): Checkout | null {
  for (const root of ancestors(start)) {
    const marker = join(root, ".git");
    // A store's own repository is not a project.
    if (basename(root) === STORE_FOLDER || !fs.existsSync(marker)) continue;
    const pointer = readText(marker)?.match(/^gitdir: (.+?)\s*$/m)?.[1];
    const gitDir = pointer ? resolve(root, pointer) : marker;
    const common = readText(join(gitDir, "commondir"))?.trim();
    if (!common) return { root, gitDir, commonDir: gitDir, main: root };
    const commonDir = resolve(gitDir, common);
    // Worktrees of a bare repository have no main checkout, and the repository itself outlives them all.
    return { root, gitDir, commonDir, main: basename(commonDir) === ".git" ? dirname(commonDir) : commonDir };
  }
  return null;
}

/** The project store that serves `from`; null where only the global store does. */
export function locateProject(environment: Environment, from: string, named: boolean): ProjectPlace | null {
  const start = realPath(from);
  const globalRoot = realPath(environment.globalRoot);
  if (start === globalRoot || start.startsWith(join(globalRoot, "/"))) return null;
  const checkout = findCheckout(start);
  const root = nearestStore(start, checkout, environment) ?? defaultStore(start, checkout, named);
  if (root === null || realPath(root) === globalRoot) return null;
  if (statOf(root)?.isSymbolicLink()) {
    throw new LerimError("not-a-folder", `${root} is a symlink, and a cloned project could point it anywhere.`, {
      hint: hint`Replace it with a real folder, or name the store's project with ${flag("project")}.`,
    });
  }
  return { root, worktree: checkout?.root ?? dirname(root) };
}

function nearestStore(start: string, checkout: Checkout | null, environment: Environment): string | null {
  for (const folder of ancestors(start)) {
    if (!checkout && folder === realPath(environment.home)) break;
    const stat = statOf(join(folder, STORE_FOLDER));
    // Outside a repository the walk passes shared folders such as /tmp, where anyone can plant a store.
    const trusted = checkout !== null || !process.getuid || stat?.uid === process.getuid();
    if (stat && trusted) return join(folder, STORE_FOLDER);
    if (folder === checkout?.root) break;
  }
  return null;
}

function defaultStore(start: string, checkout: Checkout | null, named: boolean): string | null {
  if (checkout) return join(checkout.main, STORE_FOLDER);
  return named ? join(start, STORE_FOLDER) : null;
}

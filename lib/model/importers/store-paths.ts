import type { Skipped } from "./source.js";

/** Paths that only a store has. `decisions/` alone is not enough: people keep ADRs in such a folder. */
const IN_A_STORE =
  /(?<=\/\.lerim\/)|(?<=\/)memory\/(?:archived\/(?:decisions\/|learnings\/)?[^/]+$|learnings\/|tombstones\/|summaries\/\d{8}\/|decisions\/(?:\d{8}-[^/]*|[^/]*-[0-9a-f]{8})\.md$)/;
const NOT_MISSED = /^(?:README\.md$|(?:workspace|index|cache|logs|meta)\/)/;

/** The folders, each with its closing slash, that these paths show to be stores of lerim or of the earlier Lerim. */
export function storeRoots(paths: readonly string[]): Set<string> {
  return new Set(paths.flatMap((path) => path.slice(0, Math.max(0, path.search(IN_A_STORE))) || []));
}

/** The innermost of these stores that a path lies in. */
export function rootOf(path: string, roots: ReadonlySet<string>): string | null {
  for (let end = path.lastIndexOf("/"); end >= 0 && roots.size > 0; end = end ? path.lastIndexOf("/", end - 1) : -1) {
    if (roots.has(path.slice(0, end + 1))) return path.slice(0, end + 1);
  }
  return null;
}

/** Of a store only `memory/` is ever opened: beside it lie keys, databases and copies of conversations. */
export function withoutStoreInternals(paths: readonly string[]): { paths: string[]; skipped: Skipped[] } {
  const roots = storeRoots(paths);
  const open: string[] = [];
  const skipped: Skipped[] = [];
  for (const path of paths) {
    const root = rootOf(path, roots);
    if (root === null || path.startsWith(`${root}memory/`)) open.push(path);
    else if (!NOT_MISSED.test(path.slice(root.length)))
      skipped.push({ path, reason: "It is in a lerim store, outside memory/. To import it, name it alone." });
  }
  return { paths: open, skipped };
}

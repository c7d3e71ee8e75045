/** Sets the paths that memories name against lists of files. */
import { baseOf } from "./glob-text.js";
import { isGlob, type NamedPath } from "./named-paths.js";

export interface LostPath {
  path: string;
  now?: string;
}

/** Paths as one text, each between two NULs, which can be stored and searched without being split. */
export function fileList(paths: readonly string[]): string {
  return `\0${paths.join("\0")}\0`;
}

function* filesHolding(list: string, piece: string): Generator<string> {
  for (let at = list.indexOf(piece); at !== -1 && at < list.length - 1; ) {
    const end = list.indexOf("\0", at + 1);
    yield list.slice(list.lastIndexOf("\0", at) + 1, end);
    at = list.indexOf(piece, end);
  }
}

export type FileFinder = (list: string) => Iterable<string>;

/** Finds the files that are, lie below or match a path from the root. */
export async function finderOf(path: string): Promise<FileFinder> {
  const cue = isGlob(path) ? (await import("./globs.js")).globCues([path], "applies")[0] : null;
  const pattern = cue && new RegExp(cue.test[1]);
  return function* (list) {
    for (const file of filesHolding(list, cue ? cue.test[0] || "\0" : `\0${path}`))
      if (pattern ? pattern.test(file) : file === path || file[path.length] === "/") yield file;
  };
}

/** The readings of a name, the likeliest first. The first that fits any file is the one meant. */
export async function readingsOf({ path, loose }: NamedPath): Promise<FileFinder[]> {
  const byEnd: FileFinder = (list) => filesHolding(list, `/${path}\0`);
  return [await finderOf(path), ...(loose ? [byEnd] : [])];
}

/** A lost name, with the place to which most of its files went, if they went to one. */
export function lostPath(path: string, files: readonly string[], wentTo: (file: string) => string | null): LostPath {
  const base = baseOf(path);
  const votes = new Map<string, number>();
  for (const file of files) {
    const target = wentTo(file);
    const below = base && file.startsWith(`${base}/`) ? file.slice(base.length) : null;
    if (!target) continue;
    const keptShape = below !== null && target.endsWith(below);
    const now = keptShape ? target.slice(0, -below.length) + path.slice(base.length) : files.length === 1 && target;
    if (now) votes.set(now, (votes.get(now) ?? 0) + 1);
  }
  const now = [...votes].find(([, count]) => count * 2 >= files.length)?.[0];
  return now ? { path, now } : { path };
}

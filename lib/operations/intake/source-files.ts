import fs from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { isImportable, syntaxOf } from "../../model/importers/guess-format.js";
import { isPersonalFile } from "../../model/importers/personal-files.js";
import { isRulesFile } from "../../model/importers/rules/rules-files.js";
import type { Skipped, SourceFile } from "../../model/importers/source.js";
import { storeRoots, withoutStoreInternals } from "../../model/importers/store-paths.js";
import { cached } from "../../model/lists.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { blobId } from "../../storage/git/blob-id.js";
import { ignoredBelow } from "../../storage/git/ignored.js";
import { timesAdded } from "../../storage/git/log.js";
import { Git } from "../../storage/git/run.js";
import type { Environment } from "../../storage/location/environment.js";
import { realPath } from "../../storage/location/locate.js";
import { userPath } from "../core/session.js";
import { followRules, pathBelow } from "./rules-links.js";
import type { FileState } from "./rules-plan.js";

const MAX_IMPORT_BYTES = 200 * 1024 * 1024;
const MAX_FILES = 200_000;
const STDIN = ["-", "/dev/stdin", "/dev/fd/0"];
const NEVER_ENTERED = new Set([".git", "node_modules", ".venv", ".trash"]);

function slashed(path: string): string {
  return path.replaceAll("\\", "/");
}

export interface Collected {
  /** The files and folders that were read; none for a pipe or a device. */
  paths: string[];
  files: SourceFile[];
  /** The project's rules files that are symlinks. */
  links: string[];
  skipped: Skipped[];
  /** False for what was read only to learn whether the rest still holds. */
  isAskedFor: (item: { path: string }) => boolean;
}

function tooMuch(path: string): LerimError {
  return new LerimError("size", `Refused (size): ${path} holds more than 200 MB or 200,000 files to import.`, {
    hint: "Import it in parts.",
  });
}

/** A pipe has no name to know it by next time, so its content names it, and two pipes never replace each other. */
async function collectStream(name: string, stream: AsyncIterable<Buffer>): Promise<Collected> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_IMPORT_BYTES) throw tooMuch(name);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const stem = `stdin-${blobId(bytes).slice(0, 8)}/input`;
  const path = `${stem}.${syntaxOf({ path: stem, bytes }) === "json" ? "jsonl" : "md"}`;
  return { paths: [], files: [{ path, bytes }], links: [], skipped: [], isAskedFor: () => true };
}

/** What these paths hold, each file once. */
export async function collectFiles(
  environment: Environment,
  worktree: string,
  given: readonly string[],
  stores: readonly string[],
): Promise<Collected> {
  const parts: Collected[] = [];
  const files = new Map<string, SourceFile>();
  let bytes = 0;
  for (const path of new Set(given)) {
    const part = await collect(environment, slashed(worktree), path, stores);
    if (!part.paths.length && given.length > 1) throw usageError("A pipe must be imported alone.");
    parts.push(part);
    for (const file of part.files.filter(({ path }) => !files.has(path))) {
      files.set(file.path, file);
      bytes += file.bytes.length;
    }
    if (bytes > MAX_IMPORT_BYTES || files.size > MAX_FILES) throw tooMuch(path);
  }
  const unasked = new Set(files.keys());
  for (const part of parts) for (const file of part.files.filter(part.isAskedFor)) unasked.delete(file.path);
  const links = [...new Set(parts.flatMap((part) => part.links))];
  const unfollowed = await followRules(environment, slashed(worktree), files, links);
  return {
    links,
    paths: parts.flatMap(({ paths }) => paths),
    files: [...files.values()],
    skipped: [
      ...parts
        .flatMap(({ skipped }) => skipped)
        .filter(({ path }) => !files.has(path) && !links.includes(slashed(path))),
      ...unfollowed,
    ],
    isAskedFor: ({ path }) => !unasked.has(path),
  };
}

/** A pipe, a file, or the files below a folder that may hold memories. In a folder, what git ignores is skipped, and so are symlinks, but for rules files. */
async function collect(
  environment: Environment,
  root: string,
  given: string,
  stores: readonly string[],
): Promise<Collected> {
  if (STDIN.includes(given)) return collectStream("the input", process.stdin);
  const named = userPath(environment, given);
  if (!fs.existsSync(named))
    throw new LerimError("bad-import", `${named} does not exist.`, { hint: "Check the path." });
  const stat = fs.statSync(named);
  if (!stat.isFile() && !stat.isDirectory())
    return collectStream(named, fs.createReadStream(named, { highWaterMark: 1024 * 1024 }));
  const path = realPath(named);
  const asked = slashed(path);
  const isRules = (file: string): boolean => isRulesFile(pathBelow(root, file) ?? "");
  if (stat.isFile() && path !== named && isRules(slashed(named)) && !isPersonalFile(slashed(named)))
    return { paths: [slashed(named)], files: [], links: [slashed(named)], skipped: [], isAskedFor: () => true };
  let { paths, skipped } = findFiles(path, stores);
  let links = skipped.map((file) => slashed(file.path)).filter(isRules);
  if (stat.isDirectory()) {
    const ignored = await ignoredBelow(environment, asked, [...paths, ...links]);
    links = links.filter((file) => !ignored.has(file));
    paths = paths.filter((file) => !ignored.has(file));
    skipped = [
      ...skipped,
      ...Array.from(ignored, (file) => ({ path: file, reason: "Git ignores it. To import it, name it." })),
    ];
  }
  // What closes one part of a store lies in its other parts.
  const whole = [...storeRoots(paths)].map((root) => `${root}memory/`).find((folder) => asked.startsWith(folder));
  if (whole) paths = findFiles(whole, stores).paths;
  if (!paths.length && !skipped.length) skipped = [{ path, reason: "It holds no markdown, Cursor rules or JSONL." }];

  const bytes = paths.reduce((sum, file) => sum + fs.statSync(file).size, 0);
  if (bytes > MAX_IMPORT_BYTES || paths.length > MAX_FILES) throw tooMuch(path);
  return {
    paths: [asked],
    links,
    files: paths.sort().map((file) => ({ path: file, bytes: fs.readFileSync(file) })),
    skipped,
    isAskedFor: (item) => !whole || `${item.path}/`.startsWith(`${asked}/`),
  };
}

function findFiles(path: string, stores: readonly string[]): { paths: string[]; skipped: Skipped[] } {
  if (!fs.statSync(path).isDirectory()) return { paths: [slashed(path)], skipped: [] };
  const paths: string[] = [];
  const skipped: Skipped[] = [];
  const pending = [path];
  for (const folder of pending) {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const inner = join(folder, entry.name);
      if (entry.isDirectory()) {
        if (!NEVER_ENTERED.has(entry.name) && !stores.includes(inner)) pending.push(inner);
      } else if (!isImportable(slashed(inner))) continue;
      else if (entry.isFile()) paths.push(slashed(inner));
      else skipped.push({ path: inner, reason: "It is a symlink, or not a regular file." });
    }
  }
  const open = withoutStoreInternals(paths);
  return { paths: open.paths, skipped: [...skipped, ...open.skipped] };
}

/** When each file came to be: by git, where it is in a repository, or else by its mtime. */
export async function fileDates(environment: Environment, paths: readonly string[]): Promise<(file: string) => number> {
  const dates = new Map<string, number>();
  for (const path of paths) {
    const [folder, scope] = fs.statSync(path).isDirectory() ? [path, "."] : [dirname(path), basename(path)];
    for (const [file, time] of await timesAdded(new Git(environment, folder), scope))
      dates.set(slashed(resolve(folder, file)), time);
  }
  return (file) => dates.get(file) ?? Math.min(Math.floor(fs.statSync(file).mtimeMs), environment.now());
}

/** Names a source file the same way on every import, without writing this machine's paths into a store. */
export function originOf(file: string, worktree: string | null): string {
  const inside = worktree === null ? ".." : slashed(relative(worktree, file));
  if (!/^(\.\.(\/|$)|[a-z]:)/i.test(inside)) return inside;
  return `${basename(dirname(file))}-${sha1Hex(dirname(file)).slice(0, 6)}/${basename(file)}`;
}

/** The origin of a pipe, or of a file outside the project. */
const ELSEWHERE = /^[^/]*-(?:[\da-f]{6}|[\da-f]{8})\/[^/]+$/;

/** What an import of `paths`, which `read` these rules files, says of each origin. Null where it can say nothing. */
export function rulesFileStates(
  worktree: string | null,
  read: readonly string[],
  paths: readonly string[],
  links: readonly string[],
): FileState | null {
  const folders = paths.filter((path) => fs.statSync(path).isDirectory());
  if (!read.length && !folders.length) return null;
  const states = new Map<string, ReturnType<FileState>>([
    ...links.map((file) => [originOf(file, worktree), "gone"] as const),
    ...read.map((file) => [paths.length ? originOf(file, worktree) : file, "read"] as const),
  ]);
  return (origin) =>
    cached(states, origin, () => {
      const isGone = (folder: string): boolean => {
        const file = slashed(
          worktree && !ELSEWHERE.test(origin) ? join(worktree, origin) : join(folder, basename(origin)),
        );
        return pathBelow(folder, file) !== null && originOf(file, worktree) === origin && !fs.existsSync(file);
      };
      return folders.some(isGone) ? "gone" : null;
    });
}

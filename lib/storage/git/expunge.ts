import { hostname } from "node:os";
import { join } from "node:path";
import { LerimError } from "../../model/error.js";
import { errorCode, filesBelow, namesIn, readText, remove, replaceFile } from "../files.js";
import type { Repository } from "./repository.js";

export type GitFolder = Pick<Repository, "git" | "gitDir" | "commonDir">;

/** All that keeps commits alive, reflogs aside. */
export interface Roots {
  refs: { name: string; object: string; commit: string }[];
  /** The stash's log, a line an entry. */
  stashes: string[];
  tips: string[];
}

const STASH_LOG = "logs/refs/stash";

export async function readRoots({ git, commonDir }: GitFolder): Promise<Roots> {
  const names = (
    await git.text(["for-each-ref", "--format=%(if)%(symref)%(then)%(else)%(objectname) %(refname)%(end)"])
  )
    .split("\n")
    .flatMap((line) => (line ? [line.split(" ")] : []));
  const input = names.map(([object]) => `${object}^{commit}\n`).join("");
  const commits = (await git.text(["cat-file", "--batch-check=%(objectname)"], { input })).split("\n");
  const refs = names
    .map(([object, name], i) => ({ name, object, commit: commits[i] }))
    .filter(({ commit }) => /^[0-9a-f]+$/.test(commit));
  const stashes = (readText(join(commonDir, STASH_LOG)) ?? "").split("\n").filter(Boolean);
  const tips = [...refs.map(({ commit }) => commit), ...stashes.map((line) => line.split(" ")[1])];
  return { refs, stashes, tips: [...new Set(tips)] };
}

/** Points every ref, tag and stash at its commit's successor. `scrub` edits the messages of the tags that move. */
export async function moveRoots(
  { git, commonDir }: GitFolder,
  { refs, stashes }: Roots,
  successors: ReadonlyMap<string, string>,
  scrub: (message: string) => string,
): Promise<void> {
  const next = (id: string): string => successors.get(id) ?? id;
  const updates: string[] = [];
  for (const { name, object, commit } of refs.filter(({ commit }) => next(commit) !== commit)) {
    let target = next(commit);
    if (object !== commit) {
      const tag = (await git.bytes(["cat-file", "tag", object]))
        .toString()
        .replace(/(?<=\n\n)[\s\S]*/, scrub)
        .replace(/^object .*\ntype .*/, `object ${target}\ntype commit`)
        .replace(/^-----BEGIN \w+ SIGNATURE-----[\s\S]*/m, "");
      target = await git.text(["hash-object", "-w", "-t", "tag", "--stdin"], { input: tag });
    }
    updates.push(`update ${name} ${target} ${object}\n`);
  }
  const log: string[] = [];
  for (const line of stashes) {
    const [before, id, ...who] = line.split("\t")[0].split(" ");
    const subject = next(id) === id ? line.split("\t")[1] : await git.text(["log", "-1", "--format=%s", next(id)]);
    log.push(`${[next(before), next(id), ...who].join(" ")}\t${subject}\n`);
  }
  if (updates.length) await git.bytes(["update-ref", "--stdin"], { input: updates.join("") });
  if (log.length) replaceFile(join(commonDir, STASH_LOG), log.join(""));
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}

const GC_PATIENCE_MS = 60_000;

/** A `git gc` that a writer left running would write the old objects into a new pack. */
export async function awaitHousekeeping({ commonDir }: GitFolder): Promise<void> {
  for (const deadline = Date.now() + GC_PATIENCE_MS; ; await new Promise((resolve) => setTimeout(resolve, 50))) {
    const [pid, host] = (readText(join(commonDir, "gc.pid")) ?? "").trim().split(" ");
    if (host !== hostname() || !isRunning(Number(pid))) return;
    if (Date.now() > deadline)
      throw new LerimError("store-busy", `git gc (process ${pid}) is still at work in ${commonDir}.`);
  }
}

/** Git's notes of the last operation, and its caches of names and messages. */
const SCRAPS =
  /^((ORIG|FETCH|REBASE)_HEAD(\.lock)?|AUTO_MERGE|\w+_(EDIT)?MSG|gc\.log|rr-cache|lost-found|fast_import_crash_\d+)$/;

/** Deletes the reflogs, but for the stash's, and every object that no ref reaches. */
export async function dropUnreachable(folder: GitFolder): Promise<void> {
  const { git, gitDir, commonDir } = folder;
  await awaitHousekeeping(folder);
  for (const name of namesIn(gitDir)) if (SCRAPS.test(name)) remove(join(gitDir, name));
  for (const base of new Set([gitDir, commonDir]))
    for (const path of filesBelow(join(base, "logs")))
      if (`logs/${path}` !== STASH_LOG) remove(join(base, "logs", path));
  const objects = join(commonDir, "objects");
  const dropCaches = (): void => {
    for (const path of filesBelow(objects))
      if (/^info\/commit-graph|^pack\/multi-pack-index|\.keep$/.test(path)) remove(join(objects, path));
  };
  dropCaches();
  // All that is reachable goes into the new pack, so `git prune` need not walk the history a second time.
  const loose = filesBelow(objects).filter((path) => !/^(info\/|pack\/pack-)/.test(path));
  await git.bytes(["-c", "repack.writeBitmaps=false", "repack", "-a", "-d", "-q", "--window=0"]);
  for (const path of loose) remove(join(objects, path));
  // A repack that was killed can leave a pack without its index, which git neither reads nor removes.
  const packs = namesIn(join(objects, "pack"));
  for (const name of packs) if (!packs.includes(name.replace(/\.\w+$/, ".idx"))) remove(join(objects, "pack", name));
  dropCaches();
}

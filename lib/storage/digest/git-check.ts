import { join } from "node:path";
import { statOf } from "../files.js";
import type { Environment } from "../location/environment.js";
import { readCache, stampOf } from "./cache-file.js";

// Git compares files with their stats on several threads, much faster than JavaScript can. It is given an index of
// lerim's own, in an empty repository under `index/`, so no setting, flag or state of a real repository has a say.

export const GIT_CHECK = "git-check";

/** What `writeGitIndex` leaves for later runs. */
export type GitCheck = {
  /** The segment whose rows it is about. */
  baseId: string;
  /** The repository in `index/`. Its name is random, so that a pull cannot plant a configuration in it. */
  folder: string;
  /** Of the index file, which git does not check for damage. */
  stamp: string;
  /** The rows that are not in the index. */
  leftOut: Uint32Array;
  /** When so many rows that were too new will be old enough, that the index is worth writing again. */
  renewAt: Float64Array;
};

export interface Checked {
  /** The rows that may have changed, or null if git gave no answer. */
  rows: number[] | null;
  outdated: boolean;
}

/** An entry's object id spells its rows, from the first to one past the last. The last entry has these, and no file. */
export const END_ROW = 0xffffffff;

const SETTINGS = ["trustctime=true", "checkStat=default", "preloadIndex=true", "ignoreStat=false", "fsmonitor="];

/** Starts git at once. Null where there is no sound index of this base. */
export async function checkWithGit(root: string, baseId: string, { variables }: Environment): Promise<Checked | null> {
  const check = readCache(root, GIT_CHECK) as GitCheck | null;
  if (check?.baseId !== baseId) return null;
  const gitDir = join(root, "index", check.folder);
  const isSound = (): boolean => stampOf(statOf(join(gitDir, "index"))) === check.stamp;
  if (!isSound()) return null;
  const { spawn } = process.getBuiltinModule("node:child_process");
  const output = await new Promise<string>((resolve) => {
    const settings = SETTINGS.flatMap((setting) => ["-c", `core.${setting}`]);
    const git = spawn("git", [...settings, "diff-files", "--raw", "-z", "--no-abbrev", "--no-renames"], {
      cwd: root,
      env: { PATH: variables.PATH, GIT_DIR: gitDir, GIT_WORK_TREE: root, GIT_CONFIG_NOSYSTEM: "1" },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const chunks: Buffer[] = [];
    let complained = false;
    git.on("error", () => resolve(""));
    git.stdout.on("data", (chunk) => chunks.push(chunk));
    // Of a file that it may not stat, git only complains.
    git.stderr.on("data", () => {
      complained = true;
    });
    git.on("close", (status) => resolve(status || complained ? "" : Buffer.concat(chunks).toString("latin1")));
  }).catch(() => "");
  const rows = [...check.leftOut];
  let ended = false;
  // Each change is ":<mode> <mode> <object id> <object id> <status>", then its path.
  for (const change of output.split("\0").filter((item, i) => item && i % 2 === 0)) {
    const [first, end] = [15, 23].map((at) => Number.parseInt(change.slice(at, at + 8), 16));
    ended = first === END_ROW;
    for (let row = first; row < end; row++) rows.push(row);
  }
  const outdated = Date.now() > check.renewAt[0] || !statOf(join(gitDir, "HEAD"));
  return { rows: ended && isSound() ? rows : null, outdated };
}

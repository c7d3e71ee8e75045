import { availableParallelism } from "node:os";
import { readCache, writeCache } from "../digest/cache-file.js";
import type { StoreLocation } from "../location/store-location.js";
import { type Git, historyGit } from "./run.js";

/** One state of one file. */
export interface Version {
  /** When it was authored. */
  time: number;
  commit: string;
  /** Null when the commit deleted the file. */
  blob: string | null;
}

/** A row for each change to a file under `memory/`, newest first. Object ids are fixed-width hex. */
type Log = { head: string; paths: string; times: Float64Array; commits: string; blobs: string };

const EMPTY: Log = { head: "", paths: "", times: new Float64Array(), commits: "", blobs: "" };

const LEAST_SHARE = 500;
const MOST_SHARES = 4;

/** Every version of every record file on any ancestor of HEAD. */
export class History {
  readonly #log: Log;
  #byPath: Map<string, number | number[]> | undefined;

  constructor(log: Log) {
    this.#log = log;
  }

  get #rows(): Map<string, number | number[]> {
    if (this.#byPath) return this.#byPath;
    const [rows, paths] = [new Map<string, number | number[]>(), this.#log.paths.split("\0")];
    for (let row = this.#log.times.length - 1; row >= 0; row--) {
      const known = rows.get(paths[row]);
      rows.set(paths[row], known === undefined ? row : [known, row].flat());
    }
    this.#byPath = rows;
    return rows;
  }

  paths(): Iterable<string> {
    return this.#rows.keys();
  }

  /** Oldest first: parents before children, and otherwise by author date. */
  versions(path: string): Version[] {
    const rows = this.#rows.get(path) ?? [];
    return typeof rows === "number" ? [this.#version(rows)] : rows.map((row) => this.#version(row));
  }

  /** The versions of any file whose blob passes the test, oldest first. */
  versionsWhere(test: (blob: string) => boolean): { path: string; blob: string; commit: string }[] {
    const found: ReturnType<History["versionsWhere"]> = [];
    let paths: string[] | undefined;
    for (let row = this.#log.times.length - 1; row >= 0; row--) {
      const { blob, commit } = this.#version(row);
      if (!blob || !test(blob)) continue;
      paths ??= this.#log.paths.split("\0");
      found.push({ path: paths[row], blob, commit });
    }
    return found;
  }

  #version(row: number): Version {
    const { head, times, commits, blobs } = this.#log;
    const [from, to] = [row * head.length, (row + 1) * head.length];
    return {
      time: times[row],
      commit: commits.slice(from, to),
      blob: blobs[from] === "-" ? null : blobs.slice(from, to),
    };
  }
}

/** Reads the store's history, walking only the commits that are new since it was last read. */
export async function readHistory(location: StoreLocation): Promise<History> {
  const { git, prefix } = historyGit(location);
  const state = await git.ask(["rev-parse", "--is-shallow-repository", "HEAD"]).catch(() => null);
  if (state === null) return new History(EMPTY);
  const [shallow, head] = state.split("\n");
  // A shallow history grows at its old end, under the same HEAD.
  if (shallow === "true") return new History(await walk(git, prefix, head, head));
  const cached = readCache(location.root, "history") as Log | null;
  if (cached?.head === head) return new History(cached);
  const log = (cached && (await extend(git, prefix, cached, head))) ?? (await walk(git, prefix, head, head));
  writeCache(location.root, "history", log);
  return new History(log);
}

async function extend(git: Git, prefix: string, old: Log, head: string): Promise<Log | null> {
  if ((await git.ask(["merge-base", "--is-ancestor", old.head, head])) === null) return null;
  const range = `${old.head}..${head}`;
  const [added, merges] = await Promise.all([
    walk(git, prefix, head, range),
    git.text(["rev-list", "--merges", "-1", range]),
  ]);
  if (merges) {
    // A merged branch's edits may belong between versions that are already listed.
    const known = new Set(old.paths.split("\0"));
    if (added.paths.split("\0").some((path) => path && known.has(path))) return null;
  }
  const times = new Float64Array(added.times.length + old.times.length);
  times.set(added.times);
  times.set(old.times, added.times.length);
  return {
    head,
    times,
    paths: added.paths + old.paths,
    commits: added.commits + old.commits,
    blobs: added.blobs + old.blobs,
  };
}

/** A list of commits, cut in order into one for each git that is to read them. Comparing their trees is most of a walk. */
function sharesOf(commitList: string): string[] {
  const commits = commitList.split("\n").filter(Boolean);
  const size = Math.max(LEAST_SHARE, Math.ceil(commits.length / Math.min(availableParallelism(), MOST_SHARES)));
  const shares: string[] = [];
  for (let at = 0; at < commits.length; at += size) shares.push(`${commits.slice(at, at + size).join("\n")}\n`);
  return shares;
}

async function walk(git: Git, prefix: string, head: string, range: string): Promise<Log> {
  // In the store's own repository a pathspec would only make git compare each pair of trees twice.
  const limit = prefix ? ["--full-history", "--", `${prefix}memory`] : [];
  const [commitList, top] = await Promise.all([
    git.text(["rev-list", "--author-date-order", range, ...limit]),
    prefix && git.text(["rev-parse", "--show-prefix"]),
  ]);
  const diff = [
    "diff-tree",
    "--stdin",
    "-z",
    "-r",
    "-c",
    "--root",
    "--raw",
    "--no-renames",
    "--no-abbrev",
    "--format=%H %at",
  ];
  const fields = (
    await Promise.all(sharesOf(commitList).map((input) => git.list([...diff, ...limit.slice(1)], { input })))
  ).flat();

  const [paths, commits, blobs, times]: [string[], string[], string[], number[]] = [[], [], [], []];
  const store = top + prefix;
  let commit: string[] = [];
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i].trimStart();
    if (!field.startsWith(":")) {
      if (field) commit = field.split(" ");
    } else if (fields[++i].startsWith(`${store}memory/`)) {
      // ":<old mode> <new mode> <old id> <new id> <status>", with one more old mode and id for each further parent.
      const words = field.split(" ");
      const regular = words[(words.length - 1) / 2 - 1].startsWith("100");
      paths.push(`${fields[i].slice(store.length)}\0`);
      blobs.push(regular ? words[words.length - 2] : "-".repeat(head.length));
      commits.push(commit[0]);
      times.push(Number(commit[1]) * 1000);
    }
  }
  return {
    head,
    paths: paths.join(""),
    times: Float64Array.from(times),
    commits: commits.join(""),
    blobs: blobs.join(""),
  };
}

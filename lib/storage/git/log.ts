import { iso } from "../../model/time/time.js";
import type { Git } from "./run.js";

export interface LoggedCommit {
  id: string;
  /** The day it was authored, as YYYY-MM-DD. */
  date: string;
  subject: string;
}

/** The last commits up to `tip`, newest first. */
export async function latestCommits(git: Git, count: number, tip = "HEAD"): Promise<LoggedCommit[]> {
  const lines = await git.list(["log", `-${count}`, "-z", "--format=%H %as %s", tip, "--"]);
  return lines.map((line) => line.split(" ")).map(([id, date, ...words]) => ({ id, date, subject: words.join(" ") }));
}

/** The files below `folder` that were edited in a commit since then, or are edited and not committed. */
export async function pathsEditedSince(git: Git, folder: string, since: number): Promise<string[]> {
  const names = ["--name-only", "--relative", "-z", "--no-renames", "--diff-filter=M"];
  const lists = await Promise.all(
    [
      ["log", `--since=${iso(since)}`, "--format=", ...names],
      ["--no-optional-locks", "diff", "--no-ext-diff", "HEAD", ...names],
    ].map((args) => git.list([...args, "--", folder]).catch(() => [])),
  );
  return lists.flat();
}

/** When each file at or below `path` was first added, by its path from where git runs. Empty outside a repository. */
export async function timesAdded(git: Git, path: string): Promise<Map<string, number>> {
  const options = ["-z", "--diff-filter=A", "--no-renames", "--relative", "--name-only", "--format=/%at"];
  const times = new Map<string, number>();
  let time = 0;
  for (const field of await git.list(["log", ...options, "--", path]).catch(() => [])) {
    if (field.startsWith("/")) time = Number(field.slice(1)) * 1000;
    else times.set(field.replace(/^\n/, ""), time);
  }
  return times;
}

/** When a file last changed up to `commit`, and every blob that it has had until then. */
export async function fileHistory(git: Git, commit: string, path: string): Promise<{ time: number; blobs: string[] }> {
  const options = ["--full-history", "--no-merges", "--raw", "--no-abbrev", "--no-renames", "--format=%at"];
  const log = await git.text(["log", ...options, commit, "--", path]);
  return { time: Number.parseInt(log, 10) * 1000 || 0, blobs: log.match(/\b[0-9a-f]{40}\b/g) ?? [] };
}

/** Every path in the history of the remote branches, as they were last fetched. */
export async function pushedPaths(git: Git): Promise<Set<string>> {
  if (!(await git.ask(["for-each-ref", "--count=1", "refs/remotes"]))) return new Set();
  const log = ["log", "--remotes", "-z", "--no-renames", "--name-only", "--format=", "--ignore-missing", "--"];
  return new Set(await git.list(log).catch(() => []));
}

export interface Unshared {
  /** Every version of every file. */
  files: { blob: string; path: string }[];
  /** For each commit, its id, a space and its whole message. */
  messages: string[];
}

/** What pushing `head` would send to a remote that has the commits `shared`. */
export async function unsharedContent(git: Git, head: string, shared: readonly string[]): Promise<Unshared> {
  const range = [head, "--not", ...shared];
  const [objects, messages] = await Promise.all([
    git.text(["rev-list", "--objects", "--filter=object:type=blob", ...range]),
    git.list(["log", "-z", "--format=%H %B", ...range, "--"]),
  ]);
  return { files: Array.from(objects.matchAll(/^(\w+) (.+)$/gm), ([, blob, path]) => ({ blob, path })), messages };
}

/** Each commit's author and subject, but for the oldest of a shallow clone, which seems to add every file. */
export async function creditsOf(
  git: Git,
  ids: readonly string[],
): Promise<Map<string, { author: string; why: string }>> {
  const [shallow, lines] = await Promise.all([
    git.ask(["rev-parse", "--is-shallow-repository"]),
    git.list(["log", "--no-walk", "-z", "--format=%H%n%P%n%aN%n%s", "--stdin"], { input: `${ids.join("\n")}\n` }),
  ]);
  const commits = lines.map((line) => line.split("\n")).filter(([, parents]) => parents || shallow !== "true");
  return new Map(commits.map(([id, , author, why]) => [id, { author, why }]));
}

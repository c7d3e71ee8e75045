import type { Git } from "./run.js";

/** The commit that a ref names, if it exists. */
export function tipOf(git: Git, ref: string): Promise<string | null> {
  return git.ask(["rev-parse", "-q", "--verify", `${ref}^{commit}`]);
}

/** The newest commit that both descend from; null for unrelated histories. */
export async function forkPoint(git: Git, a: string, b: string): Promise<string | null> {
  return a === b ? a : git.ask(["merge-base", a, b]);
}

export async function isAncestor(git: Git, ancestor: string, descendant: string): Promise<boolean> {
  return (await forkPoint(git, ancestor, descendant)) === ancestor;
}

export interface PathChange {
  path: string;
  /** The blob on each side; null where the file is not. */
  before: string | null;
  after: string | null;
  /** Its mode afterwards, in octal; zero where it is not. */
  mode: string;
}

export async function changedPaths(git: Git, from: string, to: string): Promise<PathChange[]> {
  const fields = await git.list(["diff-tree", "-r", "-z", "--no-renames", from, to]);
  const changes: PathChange[] = [];
  for (let i = 0; i < fields.length; i += 2) {
    const [before, after] = fields[i]
      .split(" ")
      .slice(2, 4)
      .map((id) => (/^0+$/.test(id) ? null : id));
    changes.push({ path: fields[i + 1], before, after, mode: fields[i].split(" ")[1] });
  }
  return changes;
}

/** A change as `git update-index -z --index-info` reads it. */
export function indexEntry({ path, mode, before, after }: PathChange): string {
  return `${mode} ${after ?? before}\t${path}\0`;
}

export function treeOf(git: Git, commit: string): Promise<string> {
  return git.text(["rev-parse", `${commit}^{tree}`]);
}

/** Those of the commits that are not in the history of another of them, in the order given. */
export async function independent(git: Git, commits: readonly string[]): Promise<string[]> {
  const unique = [...new Set(commits)];
  const tips = unique.length > 1 ? (await git.text(["merge-base", "--independent", ...unique])).split("\n") : unique;
  return unique.filter((commit) => tips.includes(commit));
}

/** The versions of files that `tips` or a reflog reach and `known` do not. Those of `known` that git no longer has are passed over. */
export async function blobsBeyond(
  git: Git,
  tips: readonly string[],
  known: readonly string[],
): Promise<{ blob: string; path: string }[]> {
  const input = [...tips, ...known.map((commit) => `^${commit}`)].map((line) => `${line}\n`).join("");
  const args = ["rev-list", "--objects", "--filter=object:type=blob", "--ignore-missing", "--reflog", "--stdin"];
  return Array.from((await git.text(args, { input })).matchAll(/^(\w+) (.+)$/gm), ([, blob, path]) => ({ blob, path }));
}

export async function hasAnyCommit(git: Git, commits: readonly string[]): Promise<boolean> {
  const input = commits.map((commit) => `${commit}\n`).join("");
  return (await git.text(["cat-file", "--batch-check"], { input })).includes(" commit ");
}

export async function holdsFile(git: Git, commit: string, path: string): Promise<boolean> {
  return (await git.ask(["cat-file", "-e", `${commit}:${path}`])) !== null;
}

/** When the oldest commit that changed these pathspecs, and that no remote branch has, was made. */
export async function oldestUnpushed(git: Git, head: string, pathspecs: readonly string[]): Promise<number | null> {
  const times = await git.text(
    ["log", "--no-merges", "--full-history", "--format=%ct", head, "--not", "--remotes", "--", ...pathspecs],
    { variables: { GIT_LITERAL_PATHSPECS: "0" } },
  );
  return times ? times.split("\n").reduce((least, time) => Math.min(least, +time * 1000), Infinity) : null;
}

import type { Git } from "./run.js";

/** The files in git's index: all, or those below `folder`. */
export function trackedFiles(git: Git, folder?: string): Promise<string[]> {
  return git.list(["ls-files", "-z", "--", ...(folder ? [folder] : [])]);
}

/** The files that differ from a commit or, with none, all files. New ones count unless they are ignored. */
export async function filesChangedSince(git: Git, commit: string | null): Promise<string[]> {
  const lists = await Promise.all([
    commit ? git.list(["diff-index", "--name-only", "-z", "--no-renames", commit, "--"]) : trackedFiles(git),
    git.list(["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);
  return lists.flat();
}

/** For each of these commits that git has, the files that may differ from it, new ones included. */
export async function filesChangedSinceEach(git: Git, commits: readonly string[]): Promise<Map<string, string[]>> {
  if (!commits.length) return new Map();
  const names = [...new Set(commits)];
  const input = ["HEAD", ...names].map((name) => `${name}^{commit}\n`).join("");
  const [head, ...ids] = (await git.text(["cat-file", "--batch-check=%(objectname)"], { input })).split("\n");
  const known = names.map((name, i) => ({ name, id: ids[i] })).filter(({ id }) => !id.includes(" "));
  const [uncommitted, fields] = await Promise.all([
    filesChangedSince(git, "HEAD"),
    git.list(["diff-tree", "--stdin", "--always", "-r", "-z", "--name-only", "--no-renames"], {
      input: known.map(({ id }) => `${id} ${head}\n`).join(""),
    }),
  ]);
  // Each commit's id heads its files.
  const lists: Set<string>[] = [];
  for (const field of fields) {
    if (field === known[lists.length]?.id) lists.push(new Set(uncommitted));
    else lists.at(-1)?.add(field);
  }
  return new Map(known.map(({ name }, i) => [name, [...lists[i]]]));
}

/** The rule that ignores a path, as `file:line:pattern`; null when none does. */
export async function ignoreRuleFor(git: Git, path: string): Promise<string | null> {
  const { status, stdout } = await git.attempt(["check-ignore", "-v", "--no-index", path], {
    variables: { GIT_LITERAL_PATHSPECS: "0" },
  });
  return status === 0 ? stdout.toString().split("\t")[0] : null;
}

/** Makes the index that of HEAD. */
export async function unstageAll(git: Git): Promise<void> {
  await git.bytes(["reset", "-q"]);
}

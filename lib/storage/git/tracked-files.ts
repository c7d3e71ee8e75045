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

/** The rule that ignores a path, as `file:line:pattern`; null when none does. */
export async function ignoreRuleFor(git: Git, path: string): Promise<string | null> {
  const { status, stdout } = await git.attempt(["check-ignore", "-v", "--no-index", path], {
    variables: { GIT_LITERAL_PATHSPECS: "0" },
  });
  return status === 0 ? stdout.toString().split("\t")[0] : null;
}

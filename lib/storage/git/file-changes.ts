import type { Hunk } from "../../model/record/moved-range.js";
import type { Git } from "./run.js";

/** Where a commit's file is in the working tree, if git takes it to be renamed. */
export async function renamedTo(git: Git, commit: string, path: string): Promise<string | null> {
  const words = await git.list(["diff-index", "-M", "--diff-filter=R", "--name-status", "-z", commit, "--"]);
  for (let i = 0; i < words.length; i += 3) if (words[i + 1] === path) return words[i + 2];
  return null;
}

/** How a commit's file became one in the working tree, in order. Changes of blank space do not count. */
export async function hunksSince(git: Git, commit: string, old: string, now: string): Promise<Hunk[]> {
  const flags = ["-M", "-U0", "--text", "--ignore-all-space"];
  const patch = await git.text(["diff-index", ...flags, commit, "--", old, now]);
  return [...patch.matchAll(/(?<=\n)@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/g)].map(
    ([, start, removed = 1, added = 1]) => ({
      start: Number(start),
      removed: Number(removed),
      added: Number(added),
    }),
  );
}

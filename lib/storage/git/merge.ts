import { LerimError } from "../../model/error.js";
import { ensureFolder, removeFile, temporaryPath } from "../files.js";
import { changedPaths, indexEntry } from "./graph.js";
import type { Repository } from "./repository.js";
import { gitFailure } from "./run.js";

/** A regular file that both sides changed, with its blob in each. */
export interface Collision {
  path: string;
  base?: string;
  ours?: string;
  theirs?: string;
  /** What git made of it, where it merged the lines without a conflict. */
  merged?: string;
}

const STAGES = ["base", "ours", "theirs"] as const;
const USAGE_STATUS = 129;

/** Git's merge of two commits as a tree, made without touching the index or any file. */
export async function mergeTrees(
  { git }: Repository,
  ours: string,
  theirs: string,
): Promise<{ tree: string; collisions: Collision[] }> {
  const args = ["merge-tree", "--write-tree", "-z", "--no-messages", "--allow-unrelated-histories", ours, theirs];
  const result = await git.attempt(args);
  if (result.status === USAGE_STATUS)
    throw new LerimError("git-too-old", "Merging needs git 2.38 or later.", {
      hint: "Upgrade git, or run `git pull` in the store.",
    });
  if (result.status > 1 || !result.stdout.length) throw gitFailure(args, result);
  const [tree, ...entries] = result.stdout.toString().split("\0").filter(Boolean);
  const collisions = new Map<string, Collision>();
  for (const entry of entries.filter((line) => line.startsWith("100"))) {
    const tab = entry.indexOf("\t");
    const [[, blob, stage], path] = [entry.slice(0, tab).split(" "), entry.slice(tab + 1)];
    collisions.set(path, { ...collisions.get(path), path, [STAGES[Number(stage) - 1]]: blob });
  }
  return { tree, collisions: [...collisions.values()] };
}

/** The tree of the commit `base`, with these paths as they are in `source`. */
export async function treeWith(
  { git, location }: Repository,
  base: string,
  source: string,
  paths: ReadonlySet<string>,
): Promise<string> {
  const changes = (await changedPaths(git, base, source)).filter(({ path }) => paths.has(path));
  const variables = { GIT_INDEX_FILE: temporaryPath(ensureFolder(location.root, "workspace")) };
  try {
    await git.bytes(["read-tree", "--no-sparse-checkout", base], { variables });
    await git.bytes(["update-index", "--add", "--replace", "-z", "--index-info"], {
      variables,
      input: changes.map(indexEntry).join(""),
    });
    return await git.text(["write-tree"], { variables });
  } finally {
    removeFile(variables.GIT_INDEX_FILE);
  }
}

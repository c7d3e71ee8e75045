import { join, resolve } from "node:path";
import { filesBelow, readText, remove, statOf } from "../files.js";
import type { StoreLocation } from "../location/store-location.js";
import { type Git, ownGit } from "./run.js";
import { storeSettings } from "./settings.js";

export interface Identity {
  name: string;
  email: string;
}

/** A store's own repository, as it stood when it was opened. */
export interface Repository {
  readonly location: StoreLocation;
  readonly git: Git;
  readonly gitDir: string;
  /** Where the objects are. It differs from `gitDir` when the store is a linked worktree. */
  readonly commonDir: string;
  /** The full name of the current branch; null when HEAD is detached. */
  readonly ref: string | null;
  /** Null before the first commit. It follows the commits that lerim makes. */
  head: string | null;
  /** The user, remote, branch and lerim settings, by git's lower-case names. */
  readonly config: ReadonlyMap<string, string>;
  readonly author: Identity;
  /** Why nothing may be committed now, if so. */
  readonly obstacle: string | null;
}

const UNFINISHED = {
  MERGE_HEAD: "a merge is in progress",
  "rebase-merge": "a rebase is in progress",
  "rebase-apply": "a rebase is in progress",
  CHERRY_PICK_HEAD: "a cherry-pick is in progress",
  REVERT_HEAD: "a revert is in progress",
};

type Position = Pick<Repository, "gitDir" | "commonDir" | "ref" | "head">;

/** The usual case, as gitrepository-layout(5) describes it: a plain `.git` whose branch has a file of its own. */
function readPosition({ root }: StoreLocation): Position | null {
  const gitDir = join(root, ".git");
  const ref = readText(join(gitDir, "HEAD"))?.match(/^ref: (refs\/heads\/[\w/-]+)\n$/)?.[1];
  const head = ref && readText(join(gitDir, ref))?.match(/^([0-9a-f]{40})\n$/)?.[1];
  return ref && head && !statOf(join(gitDir, "commondir")) ? { gitDir, commonDir: gitDir, ref, head } : null;
}

async function askPosition({ root }: StoreLocation, git: Git): Promise<Position> {
  // With --revs-only, a HEAD that names no commit yet is left out instead of being an error.
  const facts = ["rev-parse", "--git-dir", "--git-common-dir", "--revs-only", "HEAD", "--symbolic-full-name", "HEAD"];
  const [gitPath, commonPath, head, name] = (await git.text(facts)).split("\n");
  const ref = head ? (name === "HEAD" ? null : name) : await git.ask(["symbolic-ref", "-q", "HEAD"]);
  return { gitDir: resolve(root, gitPath), commonDir: resolve(root, commonPath), ref, head: head || null };
}

export async function openRepository(location: StoreLocation): Promise<Repository> {
  const git = ownGit(location);
  const position = readPosition(location) ?? (await askPosition(location, git));
  const { gitDir, commonDir, ref } = position;
  const config = await storeSettings(location, git, commonDir);
  const unfinished = Object.entries(UNFINISHED).find(([marker]) => statOf(join(gitDir, marker)))?.[1];
  const { variables } = location.environment;
  return {
    location,
    git,
    ...position,
    config,
    author: {
      name: identityPart(variables.GIT_AUTHOR_NAME || config.get("user.name")) || "lerim",
      email:
        identityPart(variables.GIT_AUTHOR_EMAIL || config.get("user.email") || variables.EMAIL) || "lerim@localhost",
    },
    obstacle: unfinished ?? (ref ? null : "HEAD is detached"),
  };
}

function identityPart(text: string | undefined): string {
  return (text ?? "").replace(/[<>\n]/g, "").trim();
}

export function remoteNames({ config }: Repository): string[] {
  return [...config.keys()].flatMap((key) => key.match(/^remote\.(.+)\.url$/)?.[1] ?? []);
}

/** A git that outlived its killed parent finishes well within this. */
const ORPHAN_GRACE_MS = 1000;
const LONGEST_WRITE_MS = 60_000;

/** Removes the lock files of a git that was killed together with the lerim that took the store's lock at `since`. */
export async function clearAbandonedLocks(location: Pick<StoreLocation, "root">, since: number): Promise<void> {
  const gitDir = join(location.root, ".git");
  const refLocks = filesBelow(join(gitDir, "refs")).filter((path) => path.endsWith(".lock"));
  const paths = [
    "index.lock",
    "HEAD.lock",
    "config.lock",
    "packed-refs.lock",
    ...refLocks.map((path) => `refs/${path}`),
  ].map((path) => join(gitDir, path));
  const abandoned = (): string[] =>
    paths.filter((path) => {
      const age = (statOf(path)?.mtimeMs ?? 0) - since;
      return age >= 0 && age < LONGEST_WRITE_MS;
    });
  if (!abandoned().length) return;
  await new Promise((resolve) => setTimeout(resolve, ORPHAN_GRACE_MS));
  abandoned().forEach(remove);
}

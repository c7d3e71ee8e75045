import fs from "node:fs";
import { dirname, join, posix } from "node:path";
import { LerimError } from "../../model/error.js";
import { ensureFolder, errorCode, namesIn, readText, remove, removeFile, replaceFile, statOf } from "../files.js";
import { blobId } from "./blob-id.js";
import { packIfNeeded } from "./commit.js";
import { changedPaths, indexEntry, type PathChange } from "./graph.js";
import { MOVE_PLAN } from "./move-plan.js";
import { type RefChanges, setRefs } from "./refs.js";
import type { Repository } from "./repository.js";
import type { Git } from "./run.js";

// `git checkout` writes in place, so a kill or a full disk leaves cut-off files that nobody can tell from edits. Here
// the new files are written aside, the plan is recorded, and each file is renamed in whole. A file is thus always as
// it was, as it will be, or a person's.

const STAGE = "workspace/move";

interface Plan {
  from: string;
  to: string;
  /** The full name of the branch to end on. */
  ref: string;
  refs: RefChanges;
}

/**
 * Puts the files, the index and a branch at a commit, makes that branch the current one, and sets `refs`. It changes
 * nothing if that would overwrite a file which is not committed. If it is cut short, `finishMove` takes it up.
 * `known` are the `changedPaths`, where the caller has them.
 */
export async function moveTo(
  repository: Repository,
  commit: string,
  branch: string,
  refs: RefChanges = {},
  known?: readonly PathChange[],
): Promise<void> {
  const { git, gitDir, location } = repository;
  const plan: Plan = { from: repository.head as string, to: commit, ref: `refs/heads/${branch}`, refs };
  const changes = known ?? (await changedPaths(git, plan.from, commit));
  const edited = changes.find((change) => isEdited(location.root, change));
  if (edited)
    throw new LerimError("uncommitted", `${join(location.root, edited.path)} is not committed, and is in the way.`, {
      hint: "No file was changed. Mend it or move it away, then try again.",
    });
  await stage(repository, changes);
  replaceFile(join(gitDir, MOVE_PLAN), JSON.stringify(plan));
  await carryOut(repository, plan, changes);
  packIfNeeded(repository);
}

/** Finishes or undoes a move that was cut short, keeping what a person has edited since. The caller holds the lock. */
export async function finishMove(repository: Repository): Promise<void> {
  const { git, gitDir, head, ref, location } = repository;
  const recorded = readText(join(gitDir, MOVE_PLAN));
  if (recorded === null) {
    if (statOf(join(location.root, STAGE))) remove(join(location.root, STAGE));
    return;
  }
  if (repository.obstacle || !head || !ref) return;
  let plan: Plan = JSON.parse(recorded);
  let changes = await changedPaths(git, plan.from, plan.to);
  // An edit of a text that was still to be replaced or removed must be merged with what comes, which the next pull does.
  const overtaken = (change: PathChange): boolean =>
    (!change.after || statOf(join(location.root, STAGE, "files", change.path)) !== undefined) &&
    isEdited(location.root, change);
  if (head !== plan.to && (head !== plan.from || changes.some(overtaken))) {
    plan = { from: plan.to, to: head, ref, refs: {} };
    replaceFile(join(gitDir, MOVE_PLAN), JSON.stringify(plan));
    changes = await changedPaths(git, plan.from, plan.to);
  }
  await stage(repository, changes);
  await carryOut(repository, plan, changes);
}

/** Whether the file at `path` is this blob, or with null, whether there is none. */
function holds(root: string, path: string, blob: string | null): boolean {
  const file = join(root, path);
  const found = statOf(file);
  if (!found || found.isDirectory()) return blob === null;
  if (!blob) return false;
  const bytes = found.isSymbolicLink() ? fs.readlinkSync(file, "buffer") : fs.readFileSync(file);
  // A plain clone may have checked it out with CRLF.
  const withLf = (): Buffer => Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return blobId(bytes) === blob || blobId(withLf()) === blob;
}

function isEdited(root: string, { path, before, after }: PathChange): boolean {
  return ![null, before, after].some((blob) => holds(root, path, blob));
}

async function stage({ git, location }: Repository, changes: readonly PathChange[]): Promise<void> {
  const written = changes.filter(({ after }) => after);
  if (!written.length) return;
  remove(join(ensureFolder(location.root, "workspace"), posix.basename(STAGE)));
  const folder = ensureFolder(location.root, STAGE);
  const variables = { GIT_INDEX_FILE: join(folder, "index") };
  try {
    await git.bytes(["-c", "core.splitIndex=false", "update-index", "--add", "-z", "--index-info"], {
      variables,
      input: written.map(indexEntry).join(""),
    });
    await git.bytes(
      ["-c", "core.autocrlf=false", "checkout-index", "-f", `--prefix=${STAGE}/files/`, "-z", "--stdin"],
      {
        variables,
        // By name, so that a path which git left out as unsafe is an error.
        input: written.map(({ path }) => `${path}\0`).join(""),
      },
    );
  } catch (error) {
    remove(folder);
    throw error;
  }
}

async function carryOut(repository: Repository, plan: Plan, changes: readonly PathChange[]): Promise<void> {
  const { git, gitDir, location } = repository;
  placeStaged(location.root, changes);
  if (changes.length) {
    await git.bytes(["update-index", "--add", "--replace", "-z", "--index-info"], {
      input: changes.map(indexEntry).join(""),
    });
    await refreshIndex(git, changes);
  }
  const stays = repository.ref === plan.ref;
  await setRefs(git, { [plan.ref]: plan.to, ...(stays && plan.refs) });
  if (!stays) await git.bytes(["symbolic-ref", "HEAD", plan.ref]);
  Object.assign(repository, { head: plan.to, ref: plan.ref });
  if (!stays) await setRefs(git, plan.refs);
  removeFile(join(gitDir, MOVE_PLAN));
  remove(join(location.root, STAGE));
}

/** Past this many, matching each entry against their names takes git longer than a stat of each file. */
const MOST_REFRESHED_BY_NAME = 100;

/** Gives the new entries of the index the stats of their files, which git would otherwise read again and again. */
async function refreshIndex(git: Git, changes: readonly PathChange[]): Promise<void> {
  const paths = changes.flatMap(({ path, after }) => (after ? path : []));
  if (paths.length > MOST_REFRESHED_BY_NAME) await git.bytes(["update-index", "-q", "--unmerged", "--refresh"]);
  else if (paths.length)
    await git.bytes(["add", "--refresh", "--pathspec-from-file=-", "--pathspec-file-nul"], { input: paths.join("\0") });
}

/** Removes and replaces the files that are still as they were. */
function placeStaged(root: string, changes: readonly PathChange[]): void {
  const usable = new Map<string, boolean>([[".", true]]);
  /** Nothing is written or removed through a symlink, which a pull may have planted. */
  const isUsable = (folder: string): boolean => {
    if (!usable.has(folder))
      usable.set(folder, isUsable(posix.dirname(folder)) && (statOf(join(root, folder))?.isDirectory() ?? true));
    return usable.get(folder) as boolean;
  };
  const isDue = ({ path, before }: PathChange): boolean => isUsable(posix.dirname(path)) && holds(root, path, before);

  for (const change of changes.filter(({ after }) => !after)) {
    if (!isDue(change)) continue;
    removeFile(join(root, change.path));
    for (let folder = posix.dirname(change.path); folder !== "." && removeIfEmpty(join(root, folder)); )
      folder = posix.dirname(folder);
  }
  const made = new Set<string>();
  for (const change of changes.filter(({ after }) => after)) {
    const folder = posix.dirname(change.path);
    // A folder is looked at afresh, since an earlier change may have replaced it.
    if (!made.has(folder)) for (const known of usable.keys()) if (known !== ".") usable.delete(known);
    const target = join(root, change.path);
    if (!isDue(change) || namesIn(target).length) continue;
    if (!made.has(folder)) fs.mkdirSync(dirname(target), { recursive: true });
    made.add(folder);
    if (statOf(target)?.isDirectory()) fs.rmdirSync(target);
    fs.renameSync(join(root, STAGE, "files", change.path), target);
  }
}

function removeIfEmpty(folder: string): boolean {
  try {
    fs.rmdirSync(folder);
    return true;
  } catch (error) {
    if (["ENOTEMPTY", "EEXIST"].includes(errorCode(error) ?? "")) return false;
    throw error;
  }
}

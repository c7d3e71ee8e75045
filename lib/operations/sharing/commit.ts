import { basename, join } from "node:path";
import { LerimError } from "../../model/error.js";
import { isRecordPath } from "../../model/format/paths.js";
import { flag, hint, shellWord, suggest } from "../../model/hint.js";
import { counted } from "../../model/text/plain-text.js";
import { statOf } from "../../storage/files.js";
import { filesInCommit } from "../../storage/git/blobs.js";
import { commitFiles } from "../../storage/git/commit.js";
import type { Repository } from "../../storage/git/repository.js";
import { readWorkingTree, type Uncommitted } from "../../storage/git/working-tree.js";
import { isShared, readForCommit } from "../../storage/write/hand-edits.js";
import { queuedWrites } from "../../storage/write/queue.js";
import type { Session } from "../core/session.js";
import { withRepository } from "../core/write.js";

export interface CommitOptions {
  /** Lets many deletions through at once. */
  allowDeletions?: boolean;
  /** Nobody is watching, so hand edits stop the work: only a person may decide that they are ready. */
  unattended?: boolean;
}

/** Marks a commit whose deletions the user has confirmed, so that `push` does not ask again. */
export const DELETIONS_ALLOWED = "Deletions: allowed";
const MANY_DELETIONS = 20;

/** Commits what was changed by hand, and returns it. */
export async function commit(session: Session, options: CommitOptions = {}): Promise<{ committed: Uncommitted[] }> {
  if (!statOf(session.target.root)) return { committed: [] };
  return {
    committed: await withRepository(session.target, (repository) => commitHandEdits(repository, options, "refuse")),
  };
}

/** `unfit` says what becomes of a file that must not be committed: it stops everything, or is left out. */
export async function commitHandEdits(
  repository: Repository,
  { allowDeletions, unattended }: CommitOptions,
  unfit: "refuse" | "skip",
): Promise<Uncommitted[]> {
  const { location, head } = repository;
  const found = (await readWorkingTree(location))?.uncommitted ?? [];
  const queued = new Set(queuedWrites(location.root).flatMap((write) => write.files.map(({ path }) => path)));
  const edits = found.filter(({ path }) => isShared(path) && !queued.has(path));
  if (!edits.length) return [];
  if (unattended) {
    throw new LerimError(
      "hand-edits",
      `It waits for ${counted(edits.length, "hand edit")} to be committed or undone.`,
      {
        hint: hint`Run ${suggest("commit")}.`,
      },
    );
  }
  if (!allowDeletions) await refuseMassDeletion(repository, head as string, edits);

  const { changes, held } = readForCommit(location.root, [...new Set(edits.map(({ path }) => path))]);
  const faults = held.map(({ path, cause }) => `${join(location.root, path)} ${cause}`);
  if (held.length && unfit === "refuse") {
    throw new LerimError(held[0].code, `Refused (${held[0].code}): ${faults.join("; ")}.`, {
      hint: "Nothing was committed. Mend or remove the file, then try again.",
    });
  }
  for (const fault of faults) location.environment.note(`${fault}, so it stays uncommitted.`);
  const committed = edits.filter((edit) => !held.some(({ path }) => path === edit.path));
  const message = `Commit ${counted(committed.length, "hand edit")}${allowDeletions ? `\n\n${DELETIONS_ALLOWED}` : ""}`;
  return changes.length && (await commitFiles(repository, changes, message)) ? committed : [];
}

/** Whether deleting so many of `total` records needs the user's word: twenty, or most of them. */
export function areTooMany(records: number, total: number, foldersWent = false): boolean {
  return records >= MANY_DELETIONS || (records > total / 2 && (records > 1 || foldersWent));
}

/** "3 of 4 memory files", if the changes delete too many of the records in `base`. A file that only moved is not deleted. */
export async function massDeletion(
  { git }: Repository,
  base: string,
  changes: readonly Uncommitted[],
): Promise<string | null> {
  const moved = new Set(changes.filter(({ change }) => change === "added").map(({ path }) => basename(path)));
  const deleted = changes.filter(({ path, change }) => change === "deleted" && !moved.has(basename(path)));
  const records = deleted.filter(({ path }) => isRecordPath(path)).length;
  if (!records) return null;
  const total = [...(await filesInCommit(git, base, "", "memory")).keys()].filter(isRecordPath).length;
  const foldersWent = deleted.some(({ path }) => path.endsWith(".gitkeep"));
  return areTooMany(records, total, foldersWent) ? `${records} of ${counted(total, "memory file")}` : null;
}

export async function refuseMassDeletion(
  repository: Repository,
  base: string,
  changes: readonly Uncommitted[],
): Promise<void> {
  const tooMany = await massDeletion(repository, base, changes);
  if (!tooMany) return;
  throw new LerimError("mass-deletion", `Refused: this would delete ${tooMany}.`, {
    hint: hint`To get them back: git -C ${shellWord(repository.location.root)} checkout --overlay ${base.slice(0, 12)} -- memory. If you mean it, add ${flag("allow-deletions")}.`,
  });
}

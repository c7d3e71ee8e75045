import { LerimError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { maskedPath } from "../../model/record/masked-text.js";
import { findCredentials } from "../../model/text/credentials.js";
import { counted } from "../../model/text/plain-text.js";
import { readBlobs } from "../../storage/git/blobs.js";
import { newCommit } from "../../storage/git/commit.js";
import { changedPaths, forkPoint, treeOf } from "../../storage/git/graph.js";
import { unsharedContent } from "../../storage/git/log.js";
import { moveTo } from "../../storage/git/move.js";
import { writeObjects, writeRootCommit } from "../../storage/git/objects.js";
import type { Repository } from "../../storage/git/repository.js";
import { editTree } from "../../storage/git/tree.js";
import type { Uncommitted } from "../../storage/git/working-tree.js";
import { scanForCredentials } from "../../storage/host/credential-scanner.js";
import { credentialIn } from "../../storage/write/hand-edits.js";
import { type CommitOptions, DELETIONS_ALLOWED, refuseMassDeletion } from "./commit.js";
import { currentBranch } from "./remote.js";
import { leaveOutWithdrawn } from "./withdrawn.js";

/** Refuses to send a credential or a mass deletion. `shared` are commits that the remote has. Counts the commits to send. */
export async function checkOutgoing(
  repository: Repository,
  shared: readonly string[],
  { allowDeletions }: CommitOptions,
): Promise<number> {
  const { git, head, location } = repository;
  const [{ files, messages }, changes] = await Promise.all([
    unsharedContent(git, head as string, shared),
    shared.length && !allowDeletions ? deletionsSince(repository, shared[0]) : null,
  ]);
  const blobs = await readBlobs(
    git,
    files.map(({ blob }) => blob),
  );
  const leaks = await scanForCredentials(blobs);
  const advice = hint`Nothing was sent. Take it out of the file, then ${suggest("push", [], { squash: true })} sends the files as they are now, without the commits in between. ${suggest("purge", ["<id>"])} erases a memory from history.`;
  for (const { blob, path } of files) {
    const bytes = blobs.get(blob);
    if (!bytes)
      throw new LerimError(
        "size",
        `Refused (size): an unpushed version of ${path} is over 1 MB, too large to check for credentials.`,
        { hint: advice },
      );
    const found = leaks.get(blob) ?? credentialIn(Buffer.from(path));
    if (found)
      throw new LerimError(
        "policy",
        `Refused (policy): an unpushed version of ${location.root}/${maskedPath(path, bytes.toString())} holds a credential (${found.kind}) on line ${found.line}.`,
        { hint: advice },
      );
  }
  const leaky = messages.find((message) => findCredentials(message).length);
  if (leaky)
    throw new LerimError("policy", `Refused (policy): the message of commit ${leaky.slice(0, 8)} holds a credential.`, {
      hint: advice,
    });
  if (changes && !messages.some((message) => message.includes(`\n${DELETIONS_ALLOWED}`)))
    await refuseMassDeletion(repository, changes.base, changes.paths);
  return messages.length;
}

async function deletionsSince(
  { git, head }: Repository,
  shared: string,
): Promise<{ base: string; paths: Uncommitted[] } | null> {
  const base = await forkPoint(git, shared, head as string);
  if (!base) return null;
  const changes = await changedPaths(git, base, head as string);
  return {
    base,
    paths: changes.map(({ path, before, after }) => ({
      path,
      change: !after ? "deleted" : before ? "edited" : "added",
    })),
  };
}

/** Replaces the unpushed commits by one, less what they both added and forgot. Other windows stay, since records carry their own dates. */
export async function squash(repository: Repository, shared: readonly string[]): Promise<void> {
  const { git, head, commonDir } = repository;
  const forks = await Promise.all(shared.map((tip) => forkPoint(git, tip, head as string)));
  const parents = [...new Set(forks.flatMap((fork) => fork ?? []))];
  if (parents.includes(head as string)) return;
  if (!parents.length) parents.push(await writeRootCommit(commonDir));
  const { edits, count } = await leaveOutWithdrawn(repository, parents);
  const edited = edits.length
    ? await writeObjects(commonDir, (put) => editTree(git, put, head as string, edits))
    : null;
  const commit = await newCommit(
    repository,
    edited ?? (await treeOf(git, head as string)),
    parents,
    "Squash unpushed memory",
  );
  await moveTo(repository, commit, currentBranch(repository));
  if (count)
    repository.location.environment.note(
      `Left out ${counted(count, "record")} that this change both added and forgot.`,
    );
}

import { join } from "node:path";
import { hint, shellWord, suggest } from "../../model/hint.js";
import { setRef } from "../../storage/git/refs.js";
import { listRemote, SHARED_BRANCH } from "../../storage/git/remote.js";
import type { Repository } from "../../storage/git/repository.js";
import { Git } from "../../storage/git/run.js";
import type { Uncommitted } from "../../storage/git/working-tree.js";
import type { Session } from "../core/session.js";
import { withRepository } from "../core/write.js";
import { type CommitOptions, commitHandEdits } from "./commit.js";
import { type Exchange, fetchRemote, markSeen, noRemoteError, sharedRepository } from "./exchange.js";
import { type Incoming, watchIncoming } from "./incoming.js";
import { mergeIn } from "./merge.js";
import { hasLanded, leaveProposal } from "./proposal.js";
import { describeRemote, projectRemote, type Remote, remote } from "./remote.js";

export interface Pulled extends Remote, Incoming {
  /** Hand edits that were committed first. */
  committed: Uncommitted[];
  /** The remote's history was rewritten by force. Nothing local was removed for that. */
  rewritten: boolean;
  /** The proposal that the store has just left, with the files of it that did not get in. */
  returned: { proposal: string; merged: boolean; leftOut: string[] } | null;
}

/** Commits hand edits and merges the remote's memory. `done` leaves an open proposal even if it was not merged. */
export async function pull(session: Session, options: CommitOptions & { done?: boolean } = {}): Promise<Pulled> {
  const location = session.target;
  const opened = (await sharedRepository(location)) ?? (await joinProjectRemote(session));
  let watching: ReturnType<typeof watchIncoming> | undefined;
  const watch = (): ReturnType<typeof watchIncoming> => (watching ??= watchIncoming(location));
  const exchange = await fetchRemote(opened, watch);
  const incoming = await watch();
  const { home, proposal } = exchange;
  const outcome = await withRepository(location, async (repository) => {
    const committed = await commitHandEdits(repository, options, "skip");
    const merged = await hasLanded(repository, exchange);
    if (proposal && (merged || options.done)) {
      const leftOut = (await leaveProposal(repository, exchange, merged)).map((path) => join(location.root, path));
      return { committed, returned: { proposal: proposal.local, merged, leftOut } };
    }
    await mergeAll(repository, exchange);
    return { committed, returned: null };
  });
  if (home.rewritten) {
    session.environment.note(
      hint`The remote's branch ${home.branch} was rewritten by a force push, or deleted. Your memories all stay, and your next push sends them and their history again. To follow the remote instead: ${suggest("memory reset", [], { scope: location.scope, yes: true })}, then ${suggest("pull")}.`,
    );
  }
  if (proposal && !outcome.returned) {
    const state = proposal.tip ? "is not merged yet" : "was not merged, and its branch is gone from the remote";
    session.environment.note(
      hint`The proposal ${proposal.local} ${state}. Pushes go to it until you leave it with ${suggest("propose", [], { done: true })}.`,
    );
  }
  if (outcome.returned?.leftOut.length) {
    session.environment.note(
      `To take back a file that did not get in: git -C ${shellWord(location.root)} restore --source ${shellWord(outcome.returned.proposal)} <path>`,
    );
  }
  return {
    ...describeRemote(opened),
    branch: home.branch,
    ...outcome,
    rewritten: home.rewritten,
    ...(await incoming()),
  };
}

/** Merges the remote's main branch and, on a proposal, what reviewers pushed to that. */
export async function mergeAll(repository: Repository, { git, home, proposal }: Exchange): Promise<void> {
  for (const source of proposal ? [proposal, home] : [home]) {
    if (source.tip) await mergeIn(repository, source.tip, source, source.rewritten);
    // A proposal whose branch was deleted keeps its mark, by which its merge is still recognised.
    if (source.tip !== source.known && (source.tip || source === home)) await markSeen(git, source, source.tip);
  }
  if (proposal && home.tip) await setRef(git, `refs/heads/${home.local}`, home.tip);
}

/** Sets the store up in a clone of a project whose remote has a `lerim` branch. */
async function joinProjectRemote(session: Session): Promise<Repository> {
  const source = await projectRemote(session);
  const found = source && (await listRemote(new Git(session.environment, session.worktree), source.url));
  if (!found?.branches.includes(SHARED_BRANCH)) throw noRemoteError(session.target);
  await remote(session, { origin: true });
  return (await sharedRepository(session.target)) as Repository;
}

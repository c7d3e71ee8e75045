import { join } from "node:path";
import { hint, shellWord, suggest } from "../../model/hint.js";
import { listRemote, SHARED_BRANCH } from "../../storage/git/remote.js";
import type { Repository } from "../../storage/git/repository.js";
import { Git } from "../../storage/git/run.js";
import { readWorkingTree, type Uncommitted } from "../../storage/git/working-tree.js";
import type { Session } from "../core/session.js";
import { withRepository } from "../core/write.js";
import { catchUp } from "./catch-up.js";
import { commitHandEdits } from "./commit.js";
import { branchesOf, type ExchangeOptions, fetchRemote, inExchange, noRemoteError } from "./exchange.js";
import { type Incoming, watchIncoming } from "./incoming.js";
import { hasLanded, leaveProposal } from "./proposal.js";
import { describeRemote, projectRemote, type Remote, remote } from "./remote.js";
import { hasSource, mergeSource } from "./source.js";

export interface Pulled extends Remote, Incoming {
  /** Hand edits that were committed first. */
  committed: Uncommitted[];
  /** The remote's history was rewritten by force. What it dropped is kept aside. */
  rewritten: boolean;
  /** The proposal that the store has just left, with the files of it that did not get in. */
  returned: { proposal: string; merged: boolean; leftOut: string[] } | null;
}

type PullOptions = ExchangeOptions & { done?: boolean };

/** Commits hand edits and merges the remote's memory. `done` leaves an open proposal even if it was not merged. */
export async function pull(session: Session, options: PullOptions = {}): Promise<Pulled> {
  return inExchange(
    session.target,
    (opened) => pullInTurn(session, opened, options),
    () => joinProjectRemote(session),
  );
}

async function pullInTurn(session: Session, opened: Repository, options: PullOptions): Promise<Pulled> {
  const location = session.target;
  let watching: ReturnType<typeof watchIncoming> | undefined;
  const watch = (): ReturnType<typeof watchIncoming> => (watching ??= watchIncoming(location));
  const current = hasSource(opened) ? await mergeSource(opened, options, watch) : opened;
  let isEdited = true;
  const exchange = await fetchRemote(current, options, async () => {
    await watch();
    isEdited = (await readWorkingTree(location))?.uncommitted.length !== 0;
  });
  const incoming = await (exchange.erased ? watchIncoming(location) : watch());
  const { home, proposal } = exchange;
  const takeIn = async (repository: Repository): Promise<Pick<Pulled, "committed" | "returned">> => {
    const committed = isEdited ? await commitHandEdits(repository, options, "skip") : [];
    const merged = await hasLanded(repository, exchange);
    if (proposal && (merged || options.done)) {
      if (home.rewritten) await catchUp(repository, exchange, [home], options);
      const leftOut = (await leaveProposal(repository, exchange, merged)).map((path) => join(location.root, path));
      return { committed, returned: { proposal: proposal.local, merged, leftOut } };
    }
    await catchUp(repository, exchange, branchesOf(exchange), options);
    return { committed, returned: null };
  };
  const outcome = await withRepository(location, takeIn, opened.head);
  if (home.rewritten && !home.tip) {
    session.environment.note(
      hint`The remote's branch ${home.branch} was deleted. Your memories all stay, and are sent again only by ${suggest("push", [], { resend: true })}.`,
    );
  }
  if (exchange.unclean.length)
    session.environment.note(hint`The remote's history still holds purged text, until the next ${suggest("push")}.`);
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

/** Sets the store up in a clone of a project whose remote has a `lerim` branch. */
async function joinProjectRemote(session: Session): Promise<void> {
  const source = await projectRemote(session);
  const git = new Git(session.environment, session.worktree);
  const holdsMemory = async (url?: string): Promise<boolean> =>
    url !== undefined && (await listRemote(git, url)).branches.includes(SHARED_BRANCH);
  if (!(await holdsMemory(source?.sourceUrl)) && !(await holdsMemory(source?.url))) throw noRemoteError(session.target);
  await remote(session, { origin: true });
}

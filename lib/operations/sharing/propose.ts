import { LerimError, usageError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { changedPaths, tipOf } from "../../storage/git/graph.js";
import { moveTo } from "../../storage/git/move.js";
import { writeRootCommit } from "../../storage/git/objects.js";
import { isBranchName } from "../../storage/git/refs.js";
import { configure, follow } from "../../storage/git/remote.js";
import type { Repository } from "../../storage/git/repository.js";
import { send } from "../../storage/git/transfer.js";
import { templateFiles } from "../../storage/write/template.js";
import type { Session } from "../core/session.js";
import { withRepository } from "../core/write.js";
import { catchUp } from "./catch-up.js";
import { commitHandEdits } from "./commit.js";
import { fetchRemote, inExchange, markSeen, sharedRepository, sharedTips } from "./exchange.js";
import { watchIncoming } from "./incoming.js";
import { checkOutgoing, squash } from "./outgoing.js";
import { type Pulled, pull } from "./pull.js";
import { type Pushed, type PushOptions, pushInTurn, refuseDeleted } from "./push.js";
import { currentBranch, homeOf, proposalUpstream } from "./remote.js";

export interface Proposed extends Pushed {
  /** The branch to open the pull request against. */
  base: string;
}

/** Puts unpushed work on a branch of its own, pushes that, and stays on it. */
export function propose(session: Session, name: string, options: PushOptions = {}): Promise<Proposed> {
  return inExchange(session.target, (opened) => proposeInTurn(session, opened, name, options));
}

async function proposeInTurn(
  session: Session,
  opened: Repository,
  name: string,
  options: PushOptions,
): Promise<Proposed> {
  const location = session.target;
  if (typeof name !== "string" || !(await isBranchName(opened.git, name))) {
    throw usageError(`"${name}" cannot be a branch's name.`, "Use letters, digits and dashes.");
  }
  const exchange = await fetchRemote(opened, options);
  const { git, home, proposal } = exchange;
  if (proposal?.local === name) return { ...(await pushInTurn(session, options)), base: home.branch };
  if (proposal) {
    throw new LerimError("proposal-open", `The proposal ${proposal.local} is still open.`, {
      hint: hint`${suggest("push")} updates it, and ${suggest("propose", [], { done: true })} leaves it.`,
    });
  }
  refuseDeleted(exchange, options);
  const target = proposalUpstream(home, name);
  if ((await tipOf(git, `refs/heads/${name}`)) || (await tipOf(git, target.tracking)) || name === home.branch) {
    throw new LerimError("name-taken", `There is a branch ${name} already, here or on the remote.`, {
      hint: "Choose another name.",
    });
  }

  const incoming = home.tip !== home.known ? await watchIncoming(location) : null;
  const committed = await withRepository(location, async (repository) => {
    const edits = await commitHandEdits(repository, options, "refuse");
    await catchUp(repository, exchange, [home], options);
    if (!(await holdsNews(repository, home.tip))) {
      throw new LerimError("nothing-to-propose", "There is nothing to propose: the remote has all of this store.", {
        hint: hint`Write first, then propose. ${suggest("diff")} shows what is not shared yet.`,
      });
    }
    if (options.squash) await squash(repository, sharedTips(exchange));
    await checkOutgoing(repository, sharedTips(exchange), options);
    return edits;
  });
  // A pull request needs a branch to go into.
  const base = home.tip ?? (await writeRootCommit(opened.commonDir));
  if (!home.tip && (await send(git, base, home))) await markSeen(git, home, base);
  await withRepository(location, async (repository) => {
    await configure(git, { "lerim.home": home.local });
    await follow(repository, target);
    await moveTo(repository, repository.head as string, name, { [`refs/heads/${home.local}`]: base });
  });
  const pushed = await pushInTurn(session, { ...options, squash: false });
  return { ...pushed, committed, merged: (await incoming?.()) ?? pushed.merged, base: home.branch };
}

/** Whether the store differs from the remote's main branch by more than the files that every store starts with. */
async function holdsNews({ git, head, commonDir }: Repository, shared: string | null): Promise<boolean> {
  const changes = await changedPaths(git, shared ?? (await writeRootCommit(commonDir)), head as string);
  const template = templateFiles();
  return changes.some(({ path, before }) => before || !template.has(path));
}

/** Returns to the main branch whether or not the proposal was merged. What did not get in stays on the local branch. */
export async function endProposal(session: Session): Promise<Pulled> {
  const opened = await sharedRepository(session.target);
  if (!opened || homeOf(opened) === currentBranch(opened))
    throw new LerimError("no-proposal", "No proposal is open.", {
      hint: hint`Start one with ${suggest("propose", ["<name>"])}.`,
    });
  return pull(session, { done: true });
}

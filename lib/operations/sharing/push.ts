import { LerimError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { isAncestor } from "../../storage/git/graph.js";
import { send } from "../../storage/git/transfer.js";
import type { Uncommitted } from "../../storage/git/working-tree.js";
import type { Session } from "../core/session.js";
import { withRepository } from "../core/write.js";
import { type CommitOptions, commitHandEdits } from "./commit.js";
import { type Exchange, fetchRemote, markSeen, noRemoteError, sharedRepository } from "./exchange.js";
import { type Incoming, watchIncoming } from "./incoming.js";
import { mergeIn } from "./merge.js";
import { checkOutgoing, squash } from "./outgoing.js";
import { hasLanded } from "./proposal.js";
import { describeRemote, type Remote } from "./remote.js";

export interface PushOptions extends CommitOptions {
  /** Sends the files as they are now in one commit: the way out when an earlier commit holds a credential. */
  squash?: boolean;
}

export interface Pushed extends Remote {
  /** Hand edits that were committed first. */
  committed: Uncommitted[];
  /** How many commits were sent. */
  commits: number;
  /** What came in, if the remote had moved. */
  merged: Incoming | null;
}

const ATTEMPTS = 8;

export function sharedTips({ home, proposal }: Exchange): string[] {
  return [proposal?.tip ?? [], home.tip ?? []].flat();
}

export function refuseRewritten({ home }: Exchange): void {
  if (!home.rewritten) return;
  throw new LerimError(
    "remote-rewritten",
    `The remote's branch ${home.branch} was rewritten or deleted, and a push would put back what was taken out.`,
    {
      hint: hint`Your memories are all still here. Run ${suggest("pull")}, which explains the choice, then push.`,
    },
  );
}

/** Commits hand edits and sends everything, merging first where the remote has moved. It never forces. */
export async function push(session: Session, options: PushOptions = {}): Promise<Pushed> {
  const location = session.target;
  const committed: Uncommitted[] = [];
  let incoming: (() => Promise<Incoming>) | undefined;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const opened = await sharedRepository(location);
    if (!opened) throw noRemoteError(location);
    const exchange = await fetchRemote(opened);
    const target = exchange.proposal ?? exchange.home;
    refuseRewritten(exchange);

    const { head, commits } = await withRepository(location, async (repository) => {
      if (await hasLanded(repository, exchange)) {
        throw new LerimError("proposal-merged", `The proposal ${target.local} has been merged.`, {
          hint: hint`Run ${suggest("pull")} to return to the main branch; your newer work comes along.`,
        });
      }
      committed.push(...(await commitHandEdits(repository, options, "refuse")));
      if (target.tip && !(await isAncestor(exchange.git, target.tip, repository.head as string))) {
        incoming ??= await watchIncoming(location);
        await mergeIn(repository, target.tip, target, target.rewritten);
      }
      if (options.squash) await squash(repository, sharedTips(exchange));
      return {
        commits: await checkOutgoing(repository, sharedTips(exchange), options),
        head: repository.head as string,
      };
    });
    if (head === target.tip || (await send(exchange.git, head, target))) {
      if (head !== target.known) await markSeen(exchange.git, target, head);
      const remote = describeRemote(opened);
      return { ...remote, branch: target.branch, committed, commits, merged: (await incoming?.()) ?? null };
    }
    await new Promise((resolve) => setTimeout(resolve, Math.random() * 50 * attempt));
  }
  throw new LerimError("remote-busy", `The remote moved ${ATTEMPTS} times while lerim was pushing.`, {
    hint: "Nothing is lost. Push again.",
  });
}

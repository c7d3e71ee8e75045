import { LerimError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import type { Uncommitted } from "../../storage/git/working-tree.js";
import type { Session } from "../core/session.js";
import { withRepository } from "../core/write.js";
import { catchUp } from "./catch-up.js";
import { commitHandEdits } from "./commit.js";
import {
  type Exchange,
  type ExchangeOptions,
  fetchRemote,
  inExchange,
  markSeen,
  noRemoteError,
  sharedRepository,
  sharedTips,
} from "./exchange.js";
import { type Incoming, watchIncoming } from "./incoming.js";
import { checkOutgoing, squash } from "./outgoing.js";
import { hasLanded } from "./proposal.js";
import { sendAll } from "./purges-out.js";
import { describeRemote, type Remote } from "./remote.js";

export interface PushOptions extends ExchangeOptions {
  /** Sends the files as they are now in one commit: the way out when an earlier commit holds a credential. */
  squash?: boolean;
}

export interface Pushed extends Remote {
  /** Hand edits that were committed first. */
  committed: Uncommitted[];
  /** How many commits were sent. */
  commits: number;
  /** The branches whose history was replaced, because it held purged text. */
  replaced: string[];
  /** What came in, if the remote had moved. */
  merged: Incoming | null;
}

const ATTEMPTS = 8;

export function refuseDeleted({ home }: Exchange, { resend }: ExchangeOptions): void {
  if (home.tip || !home.rewritten || resend) return;
  throw new LerimError(
    "remote-rewritten",
    `The remote's branch ${home.branch} was deleted, and a push would put back what was taken out.`,
    { hint: hint`Your memories are all still here. To send them all again: ${suggest("push", [], { resend: true })}` },
  );
}

/** Commits hand edits and sends everything, merging first where the remote has moved. It forces only for a purge. */
export function push(session: Session, options: PushOptions = {}): Promise<Pushed> {
  return inExchange(session.target, () => pushInTurn(session, options));
}

/** `push`, for a caller that is in its exchange already. */
export async function pushInTurn(session: Session, options: PushOptions): Promise<Pushed> {
  const location = session.target;
  const committed: Uncommitted[] = [];
  const replaced = new Set<string>();
  let incoming: (() => Promise<Incoming>) | undefined;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const opened = await sharedRepository(location);
    if (!opened) throw noRemoteError(location);
    const exchange = await fetchRemote(opened, options);
    const target = exchange.proposal ?? exchange.home;
    refuseDeleted(exchange, options);
    if (exchange.erased) incoming = undefined;

    const { head, commits } = await withRepository(location, async (repository) => {
      if (await hasLanded(repository, exchange)) {
        throw new LerimError("proposal-merged", `The proposal ${target.local} has been merged.`, {
          hint: hint`Run ${suggest("pull")} to return to the main branch; your newer work comes along.`,
        });
      }
      committed.push(...(await commitHandEdits(repository, options, "refuse")));
      const { home } = exchange;
      const sources = target !== home && (home.rewritten || exchange.erased) ? [target, home] : [target];
      if (options.resend || sources.some(({ tip, known }) => tip !== known)) incoming ??= await watchIncoming(location);
      await catchUp(repository, exchange, sources, options);
      if (options.squash) await squash(repository, sharedTips(exchange));
      return {
        commits: await checkOutgoing(repository, sharedTips(exchange), options),
        head: repository.head as string,
      };
    });
    if (await sendAll(opened, exchange, target, head, replaced)) {
      if (head !== target.known) await markSeen(exchange.git, target, head);
      const remote = describeRemote(opened);
      return {
        ...remote,
        branch: target.branch,
        committed,
        commits,
        replaced: [...replaced],
        merged: (await incoming?.()) ?? null,
      };
    }
    await new Promise((resolve) => setTimeout(resolve, Math.random() * 50 * attempt));
  }
  throw new LerimError("remote-busy", `The remote moved ${ATTEMPTS} times while lerim was pushing.`, {
    hint: "Nothing is lost. Push again.",
  });
}

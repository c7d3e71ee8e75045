import { join } from "node:path";
import { LerimError, messageOf } from "../../model/error.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { textInCommit } from "../../storage/git/blobs.js";
import { forkPoint, isAncestor } from "../../storage/git/graph.js";
import { refsIn, setRef } from "../../storage/git/refs.js";
import { remoteOf, type Upstream } from "../../storage/git/remote.js";
import { clearAbandonedLocks, openRepository, type Repository } from "../../storage/git/repository.js";
import type { Git } from "../../storage/git/run.js";
import { fetch } from "../../storage/git/transfer.js";
import { layoutForWriting } from "../../storage/location/layout.js";
import { hasOwnRepository, type StoreLocation } from "../../storage/location/store-location.js";
import { exclusively, inTurn, PATIENCE_MS, takeLock } from "../../storage/write/lock.js";
import { trackedLayoutError, withRepository } from "../core/write.js";
import type { CommitOptions } from "./commit.js";
import { takeInPurges } from "./purges-in.js";
import { currentBranch, ensureProposalUpstream, ensureUpstream, homeOf, withCurrentRemote } from "./remote.js";

/** One remote branch, just fetched. */
export interface Fetched extends Upstream {
  /** Null when the remote does not have it. */
  tip: string | null;
  /** Its tip when this clone last merged it or pushed to it. */
  known: string | null;
  /** Someone pushed by force: it no longer holds what it did. */
  rewritten: boolean;
}

export interface Exchange {
  git: Git;
  /** The branch that memory is shared on. */
  home: Fetched;
  /** The open proposal, if the store is on one. */
  proposal: Fetched | null;
  /** The remote's branches that still hold purged text. Every tip above is one without it. */
  unclean: { branch: string; actual: string; clean: string }[];
  /** Purged text had to be erased here, so that what was read of the store before is out of date. */
  erased: boolean;
}

export interface ExchangeOptions extends CommitOptions {
  /** Takes back what the remote dropped by a force push or by deleting its branch, so that it is sent again. */
  resend?: boolean;
}

export function sharedTips({ home, proposal }: Exchange): string[] {
  return [proposal?.tip ?? [], home.tip ?? []].flat();
}

/** The remote's branches that the current branch merges: on a proposal, also what reviewers pushed to that. */
export function branchesOf({ home, proposal }: Exchange): Fetched[] {
  return proposal ? [proposal, home] : [home];
}

const EXCHANGE_LOCK = "exchange.lock";

/**
 * Runs one pull, push or proposal of a store at a time. It is not the writers' lock, since a slow network must not
 * hold those up. `findRemote` gives a store that has no remote one, or throws.
 */
export function inExchange<T>(
  location: StoreLocation,
  work: (opened: Repository) => Promise<T>,
  findRemote = (): Promise<void> => Promise.reject(noRemoteError(location)),
): Promise<T> {
  return inTurn(join(location.root, EXCHANGE_LOCK), async () => {
    if (!(await sharedRepository(location))) await findRemote();
    let lock = await takeLock(location.root, PATIENCE_MS, EXCHANGE_LOCK);
    if (!lock) location.environment.note("Waiting for another pull or push of this store.");
    while (!lock) lock = await takeLock(location.root, PATIENCE_MS, EXCHANGE_LOCK);
    const started = Date.now();
    try {
      const { abandonedAt } = lock;
      // What a killed command left is finished before anything looks at the store.
      const opened = await withRepository(location, async (repository) => {
        if (abandonedAt !== null) await clearAbandonedLocks(location, abandonedAt);
        return repository;
      });
      return await work(opened);
    } catch (error) {
      // Git fails without a word only when it is killed, and then it leaves its locks.
      if (/ failed: exit \d+$/.test(messageOf(error)))
        await exclusively(location.root, () => clearAbandonedLocks(location, started));
      throw error;
    } finally {
      await lock.release();
    }
  });
}

/** The store's repository if it has a remote. */
export async function sharedRepository(location: StoreLocation): Promise<Repository | null> {
  const repository = hasOwnRepository(location) ? await openRepository(location) : null;
  if (repository && remoteOf(repository)) return withCurrentRemote(repository);
  if ((await layoutForWriting(location)) === "tracked") throw trackedLayoutError();
  return null;
}

export function noRemoteError({ scope }: StoreLocation): LerimError {
  const byUrl = suggest("remote", ["<url>"]);
  return new LerimError("no-remote", `The ${scope} store has no remote.`, {
    hint:
      scope === "global"
        ? hint`Name one with ${byUrl}.`
        : hint`Name one with ${byUrl}, or use the project's with ${suggest("remote", [], { origin: true })}.`,
  });
}

/** Fetches, without the writers' lock, and then erases what was purged. `meanwhile` runs once git is under way. */
export async function fetchRemote(
  repository: Repository,
  options: CommitOptions,
  meanwhile?: () => Promise<unknown>,
): Promise<Exchange> {
  const { git } = repository;
  const upstreams = [await ensureUpstream(repository, homeOf(repository))];
  if (currentBranch(repository) !== homeOf(repository))
    upstreams.push(await ensureProposalUpstream(repository, upstreams[0], currentBranch(repository)));
  const before = await refsIn(git, "refs/");
  await Promise.all(upstreams.map((upstream) => markPlainExchanges(repository, upstream, before)));
  const [{ remote, tracking, seen }] = upstreams;
  await Promise.all([fetch(git, remote), meanwhile?.()]);
  const actual = await refsIn(git, "refs/");
  const homeTip = actual.get(tracking);
  if (homeTip && homeTip !== actual.get(seen)) await refuseOtherScope(repository, homeTip);

  const tips = upstreams.flatMap((upstream) => actual.get(upstream.tracking) ?? []);
  const erased = await takeInPurges(repository, tips, options);
  const refs = erased ? await refsIn(git, "refs/") : actual;
  const folder = `refs/remotes/${remote}/`;
  const unclean = [...actual]
    .filter(([ref, tip]) => ref.startsWith(folder) && refs.get(ref) !== tip)
    .map(([ref, tip]) => ({ branch: ref.slice(folder.length), actual: tip, clean: refs.get(ref) as string }));
  const [home, proposal = null] = await Promise.all(
    upstreams.map(async (upstream): Promise<Fetched> => {
      const [tip, known] = [refs.get(upstream.tracking) ?? null, refs.get(upstream.seen) ?? null];
      return { ...upstream, tip, known, rewritten: known !== null && !(tip && (await isAncestor(git, known, tip))) };
    }),
  );
  return { git, home, proposal, unclean, erased };
}

/** Personal and project memory never share a remote, since one pull would mix them for good. */
async function refuseOtherScope({ git, location }: Repository, tip: string): Promise<void> {
  const settings = await textInCommit(git, tip, "lerim.json");
  const isPersonal = /"personal"\s*:\s*true/.test(settings ?? "");
  if (settings === null || isPersonal === (location.scope === "global")) return;
  throw new LerimError(
    "other-scope",
    `The remote holds ${isPersonal ? "a personal" : "a project's"} store, and personal and project memory must not mix.`,
    {
      hint: isPersonal
        ? hint`Nothing was merged. For your personal store: ${suggest("init", [], { global: true, from: "<url>" })}`
        : hint`Nothing was merged. Name that remote inside its project, without ${flag("global")}.`,
    },
  );
}

/** Plain `git pull` and `git push` move only the tracking ref, which a fetch is about to overwrite. */
async function markPlainExchanges(
  { git, head }: Repository,
  upstream: Upstream,
  refs: ReadonlyMap<string, string>,
): Promise<void> {
  const [seen, tracked] = [refs.get(upstream.seen), refs.get(upstream.tracking)];
  if (!tracked || tracked === seen) return;
  const merged = await forkPoint(git, tracked, head as string);
  if (merged && (!seen || (await isAncestor(git, seen, merged)))) await markSeen(git, upstream, merged);
}

export async function markSeen(git: Git, { seen }: Upstream, tip: string | null): Promise<void> {
  await setRef(git, seen, tip);
}

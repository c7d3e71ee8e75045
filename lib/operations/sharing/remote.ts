import { LerimError, usageError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { namesInCommit } from "../../storage/git/blobs.js";
import {
  follow,
  listRemote,
  prepareForSharing,
  remoteOf,
  SHARED_BRANCH,
  type Upstream,
  unbornBranch,
  upstream,
  upstreamOf,
} from "../../storage/git/remote.js";
import { openRepository, type Repository } from "../../storage/git/repository.js";
import { Git } from "../../storage/git/run.js";
import { fetch } from "../../storage/git/transfer.js";
import { hasOwnRepository, type Scope } from "../../storage/location/store-location.js";
import { masked } from "../core/present.js";
import type { Session } from "../core/session.js";
import { withRepository } from "../core/write.js";
import { type Address, personalRemoteError, projectAddress, typedAddress } from "./address.js";
import { followProject, followSharedBranch, setAddress } from "./follow-project.js";

export interface RemoteOptions {
  url?: string;
  /** Use a `lerim` branch on the project's own remote. */
  origin?: boolean;
}

export interface Remote {
  scope: Scope;
  url: string | null;
  /** Null until the first push or pull has asked the remote. */
  branch: string | null;
}

/** The local branch that proposals return to. */
export function homeOf({ config, ref }: Repository): string {
  return config.get("lerim.home") ?? currentBranch({ ref });
}

export function currentBranch({ ref }: Pick<Repository, "ref">): string {
  return (ref ?? "").replace("refs/heads/", "");
}

export function describeRemote(repository: Repository): Remote {
  const url = repository.config.get(`remote.${remoteOf(repository)}.url`) ?? null;
  return {
    scope: repository.location.scope,
    url: masked(url),
    branch: upstreamOf(repository, homeOf(repository))?.branch ?? null,
  };
}

/** The repository once its remote is where memory may go now. */
export async function withCurrentRemote(repository: Repository): Promise<Repository> {
  return remoteOf(repository) ? followProject(repository, homeOf(repository)) : repository;
}

/** Names the store's remote, or with no options tells which it is. It sends nothing. */
export async function remote(session: Session, { url, origin }: RemoteOptions = {}): Promise<Remote> {
  const location = session.target;
  if (url !== undefined && origin) throw usageError("Give a URL or --origin, not both.");
  if (url === undefined && !origin)
    return hasOwnRepository(location)
      ? describeRemote(await withCurrentRemote(await openRepository(location)))
      : { scope: location.scope, url: null, branch: null };
  const source = url === undefined ? await projectRemote(session) : await typedAddress(session, url);
  if (source) return useAddress(session, source);
  if (location.scope === "global") throw personalRemoteError();
  throw new LerimError("no-remote", "The project has no remote.", {
    hint: hint`Name a repository for its memory: ${suggest("remote", ["<url>"])}`,
  });
}

/** Names a remote once it has answered, so that a mistyped address changes nothing. */
export async function joinRemote(session: Session, url: string): Promise<Remote> {
  const source = await typedAddress(session, url);
  await listRemote(new Git(session.environment, session.worktree), source.url);
  return useAddress(session, source);
}

async function useAddress({ target: location, environment }: Session, source: Address): Promise<Remote> {
  await withRepository(location, async (repository) => {
    const earlier = repository.config.get(`remote.${remoteOf(repository)}.url`);
    if (earlier && earlier !== source.url) environment.note(`This replaces the remote ${masked(earlier)}.`);
    await setAddress(repository, homeOf(repository), source);
  });
  if (source.holdsCode) environment.note("Whoever can read the project can read its memory once you push.");
  return describeRemote(await openRepository(location));
}

/** The project's own remote, and the settings by which the project reaches it. */
export async function projectRemote({ target, environment, worktree }: Session): Promise<Address | null> {
  return target.scope === "global" ? null : projectAddress(new Git(environment, worktree), worktree);
}

/** What a local branch follows. The first time, the remote is asked which of its branches holds memory. */
export async function ensureUpstream(repository: Repository, local: string): Promise<Upstream> {
  await prepareForSharing(repository);
  const known = upstreamOf(repository, local);
  if (known) return known;
  const remote = remoteOf(repository) as string;
  const follows = [...repository.config.keys()].some((key) => /^branch\..+\.merge$/.test(key));
  const branch = follows ? local : await memoryBranch(repository, remote, local);
  if (branch === SHARED_BRANCH) return followSharedBranch(repository, remote, local);
  const target = upstream(remote, local, branch);
  await follow(repository, target);
  return target;
}

/** The remote branch of a proposal. Git cannot have both a branch `lerim` and a branch `lerim/name`. */
export function proposalUpstream(home: Upstream, name: string): Upstream {
  return upstream(home.remote, name, home.branch === SHARED_BRANCH ? `${SHARED_BRANCH}-${name}` : name);
}

/** What an open proposal follows. On a newly named remote too, that is never the main branch. */
export async function ensureProposalUpstream(repository: Repository, home: Upstream, name: string): Promise<Upstream> {
  const known = upstreamOf(repository, name);
  if (known) return known;
  const target = proposalUpstream(home, name);
  await follow(repository, target);
  return target;
}

async function memoryBranch(repository: Repository, remote: string, local: string): Promise<string> {
  const { git } = repository;
  const { branches, head } = await listRemote(git, remote);
  if (!branches.length) return (await unbornBranch(repository, remote)) ?? local;
  if (branches.includes(SHARED_BRANCH)) {
    if (repository.location.scope === "global" && head !== SHARED_BRANCH) throw personalRemoteError();
    return SHARED_BRANCH;
  }
  const branch = head ?? (branches.includes(local) ? local : branches[0]);
  await fetch(git, remote);
  const names = await namesInCommit(git, upstream(remote, local, branch).tracking);
  const isStore =
    names.includes("lerim.json") ||
    names.every((name) => /^(memory$|readme|licen[sc]e|\.git|user\.md|memory\.md)/i.test(name));
  if (isStore) return branch;
  throw new LerimError("not-a-store", `The remote's branch ${branch} holds something other than a lerim store.`, {
    hint: hint`Name an empty repository, or keep memory beside the project's code with ${suggest("remote", [], { origin: true })}.`,
  });
}

import { LerimError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { removeRemote, replaceRemote } from "../../storage/git/config.js";
import { hasAnyCommit, tipOf } from "../../storage/git/graph.js";
import { branchesAt } from "../../storage/git/refs.js";
import {
  configure,
  follow,
  prepareForSharing,
  remoteOf,
  SHARED_BRANCH,
  SOURCE_REMOTE,
  type Upstream,
  upstream,
} from "../../storage/git/remote.js";
import { openRepository, type Repository } from "../../storage/git/repository.js";
import { Git } from "../../storage/git/run.js";
import { findCheckout, locateProject, realPath } from "../../storage/location/locate.js";
import { projectFolder, type StoreLocation } from "../../storage/location/store-location.js";
import { masked } from "../core/present.js";
import { withRepository } from "../core/write.js";
import { type Address, isProjectRemote, isSameRepository, personalRemoteError, projectAddress } from "./address.js";

/** The project's address when the store last took it. While the store's remote is still that, it moves with the project's. */
const FOLLOWED = "lerim.followed";
const NOT_FOLLOWING = "none";
const SOURCE_URL = `remote.${SOURCE_REMOTE}.url`;

/** Only memory's branches are fetched from a remote that also holds code. */
function memoryOnly(remote: string): Record<string, string> {
  return {
    [`remote.${remote}.fetch`]: `+refs/heads/${SHARED_BRANCH}*:refs/remotes/${remote}/${SHARED_BRANCH}*`,
    [`remote.${remote}.tagOpt`]: "--no-tags",
  };
}

export async function followSharedBranch(repository: Repository, remote: string, local: string): Promise<Upstream> {
  await configure(repository.git, memoryOnly(remote));
  const target = upstream(remote, local, SHARED_BRANCH);
  await follow(repository, target);
  return target;
}

/** Gives a store this remote. `home` is the local branch that is shared. The caller holds the lock. */
export async function setAddress(repository: Repository, home: string, address: Address): Promise<void> {
  const { git, config } = repository;
  const name = remoteOf(repository) ?? "origin";
  const earlier = config.get(`remote.${name}.url`);
  if (!earlier || !isSameRepository(earlier, address.url)) await replaceRemote(git, name, address.url);
  await configure(git, {
    ...address.settings,
    [`remote.${name}.url`]: address.url,
    [`remote.${name}.pushurl`]: address.pushUrl ?? null,
    [FOLLOWED]: address.follows ? address.url : NOT_FOLLOWING,
  });
  if (config.get(SOURCE_URL) !== address.sourceUrl) {
    await removeRemote(git, SOURCE_REMOTE, upstream(SOURCE_REMOTE, home, SHARED_BRANCH).seen);
    if (address.sourceUrl) await configure(git, { ...memoryOnly(SOURCE_REMOTE), [SOURCE_URL]: address.sourceUrl });
  }
  await prepareForSharing(repository);
  if (address.holdsCode) await followSharedBranch(repository, name, home);
}

/** The worktree that the user is in, whose branch may push elsewhere than the main one's. */
function worktreeOf(location: StoreLocation): string {
  const here = findCheckout(realPath(location.environment.cwd));
  return here?.main === projectFolder(location) ? here.root : projectFolder(location);
}

/** Points a store that shares the project's remote at where `git push` goes now. Refuses a personal store that would go there. */
export async function followProject(repository: Repository, home: string): Promise<Repository> {
  const { location, config } = repository;
  const { environment } = location;
  const name = remoteOf(repository);
  const [url = "", pushUrl] = [config.get(`remote.${name}.url`), config.get(`remote.${name}.pushurl`)];
  if (location.scope === "global") {
    const worktree = locateProject(environment, environment.cwd, false)?.worktree;
    if (worktree && (await isProjectRemote(new Git(environment, worktree), pushUrl ?? url)))
      throw personalRemoteError();
    return repository;
  }
  const followed = config.get(FOLLOWED);
  if (followed ? followed !== url : !config.get(`remote.${name}.fetch`)?.includes(`/${SHARED_BRANCH}*:`))
    return repository;
  const project = new Git(environment, worktreeOf(location));
  const address = await projectAddress(project, project.cwd);
  if (followed && address?.url === url && address.pushUrl === pushUrl && address.sourceUrl === config.get(SOURCE_URL))
    return repository;
  if (!address || !(followed || (await cameFromProject(repository, project, url, address)))) {
    throw new LerimError("remote-moved", `The store syncs with ${masked(url)}, and the project does not push there.`, {
      hint: hint`Follow the project with ${suggest("remote", [], { origin: true })}, or keep that address with ${suggest("remote", [masked(url)])}.`,
    });
  }
  if (!isSameRepository(url, address.url))
    environment.note(
      `The project now pushes to ${masked(address.url)}, so its memory goes there, and no longer to ${masked(url)}.`,
    );
  await withRepository(location, (locked) => setAddress(locked, home, address));
  return openRepository(location);
}

/** An earlier lerim did not record whether an address was the project's or typed, and a typed one may be more private. */
async function cameFromProject(repository: Repository, project: Git, url: string, address: Address): Promise<boolean> {
  const known = await tipOf(repository.git, upstream(remoteOf(repository) as string, "", SHARED_BRANCH).tracking);
  if (!known || (await isProjectRemote(project, url))) return true;
  const [old, moved] = await Promise.all([url, address.url].map((at) => branchesAt(project, at)));
  if (moved.has(SHARED_BRANCH)) return true;
  const code = [...old].flatMap(([name, commit]) => (name.startsWith(SHARED_BRANCH) ? [] : commit));
  return hasAnyCommit(project, code);
}

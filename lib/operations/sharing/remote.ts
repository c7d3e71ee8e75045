import { LerimError, usageError } from "../../model/error.js";
import {
  absoluteUrl,
  configure,
  fetch,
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
import { hasOwnRepository, type Scope } from "../../storage/site.js";
import { masked } from "../present.js";
import { type Session, userPath } from "../session.js";
import { withRepository } from "../write.js";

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
    scope: repository.site.scope,
    url: masked(url),
    branch: upstreamOf(repository, homeOf(repository))?.branch ?? null,
  };
}

/** Names the store's remote, or with no options tells which it is. It sends nothing. */
export async function remote(session: Session, { url, origin }: RemoteOptions = {}): Promise<Remote> {
  const site = session.target;
  if (url !== undefined && origin) throw usageError("Give a URL or --origin, not both.");
  if (url === undefined && !origin)
    return hasOwnRepository(site)
      ? describeRemote(await openRepository(site))
      : { scope: site.scope, url: null, branch: null };
  if (url !== undefined && !/^[^-\s]/.test(url)) throw usageError(`"${url}" is not a URL or a path.`);
  const source =
    url === undefined
      ? await projectRemote(session)
      : {
          url: absoluteUrl(url.startsWith("~") ? userPath(session.environment, url) : url, session.environment.cwd),
          settings: {},
        };
  if (!source) {
    throw new LerimError(
      "no-remote",
      site.scope === "global" ? "Personal memory never goes to a project's remote." : "The project has no remote.",
      {
        hint: "Name a repository of its own: lerim remote <url>",
      },
    );
  }
  await withRepository(site, async (repository) => {
    const { git, config } = repository;
    const [name, home] = [remoteOf(repository) ?? "origin", homeOf(repository)];
    if (config.get(`remote.${name}.url`) !== source.url) {
      // What the old remote was known to have says nothing of the new one.
      await git.attempt(["remote", "remove", name]);
      await git.bytes(["update-ref", "--stdin"], {
        input: await git.bytes(["for-each-ref", "--format=delete %(refname)", "refs/lerim"]),
      });
      await git.bytes(["remote", "add", "--", name, source.url]);
    }
    await configure(git, source.settings);
    await prepareForSharing(repository);
    if (origin) await followSharedBranch(repository, name, home);
  });
  if (origin) session.environment.note("Whoever can read the project can read its memory once you push.");
  return describeRemote(await openRepository(site));
}

/** The project's own remote, and the settings by which the project reaches it. */
export async function projectRemote({
  target,
  environment,
  worktree,
}: Session): Promise<{ url: string; settings: Record<string, string> } | null> {
  if (target.scope === "global") return null;
  const git = new Git(environment, worktree);
  const names = (await git.ask(["remote"]))?.split("\n").filter(Boolean) ?? [];
  const url = names.length
    ? await git.ask(["remote", "get-url", "--", names.includes("origin") ? "origin" : names[0]])
    : null;
  if (!url) return null;
  const access =
    (await git.ask([
      "config",
      "--local",
      "-z",
      "--get-regexp",
      "^(core\\.sshcommand|credential\\..*|http\\.proxy)$",
    ])) ?? "";
  return {
    url: absoluteUrl(url, worktree),
    settings: Object.fromEntries(
      access
        .split("\0")
        .filter(Boolean)
        .map((entry) => entry.split("\n", 2)),
    ),
  };
}

/** Only memory's branches are fetched from a remote that also holds code. */
async function followSharedBranch(repository: Repository, remote: string, local: string): Promise<Upstream> {
  await configure(repository.git, {
    [`remote.${remote}.fetch`]: `+refs/heads/${SHARED_BRANCH}*:refs/remotes/${remote}/${SHARED_BRANCH}*`,
    [`remote.${remote}.tagOpt`]: "--no-tags",
  });
  const target = upstream(remote, local, SHARED_BRANCH);
  await follow(repository, target);
  return target;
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

async function memoryBranch(repository: Repository, remote: string, local: string): Promise<string> {
  const { git } = repository;
  const { branches, head } = await listRemote(git, remote);
  if (!branches.length) return (await unbornBranch(repository, remote)) ?? local;
  if (branches.includes(SHARED_BRANCH)) return SHARED_BRANCH;
  const branch = head ?? (branches.includes(local) ? local : branches[0]);
  await fetch(git, remote);
  const names = await git.list(["ls-tree", "-z", "--name-only", upstream(remote, local, branch).tracking]);
  const isStore =
    names.includes("lerim.json") ||
    names.every((name) => /^(memory$|readme|licen[sc]e|\.git|user\.md|memory\.md)/i.test(name));
  if (isStore) return branch;
  throw new LerimError("not-a-store", `The remote's branch ${branch} holds something other than a lerim store.`, {
    hint: "Name an empty repository, or keep memory beside the project's code with `lerim remote --origin`.",
  });
}

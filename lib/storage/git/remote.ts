import fs from "node:fs";
import { join, resolve } from "node:path";
import { LerimError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { ensureFolder, readText, remove, temporaryPath } from "../files.js";
import { type Repository, remoteNames } from "./repository.js";
import { type Git, gitFailure } from "./run.js";

/** The branch that holds memory on a project's own remote. */
export const SHARED_BRANCH = "lerim";

/** The remote that is only read: where the project pulls from, if it pushes elsewhere. */
export const SOURCE_REMOTE = "project-source";

/** A local branch and the remote branch that it follows. */
export interface Upstream {
  remote: string;
  local: string;
  branch: string;
  /** Where the remote branch stood when it was last fetched. */
  tracking: string;
  /** Where it stood when lerim last merged or pushed it, by which a force push is detected. */
  seen: string;
}

export function upstream(remote: string, local: string, branch: string): Upstream {
  const seen = `refs/lerim/seen/${remote === SOURCE_REMOTE ? `${remote}/` : ""}${branch}`;
  return { remote, local, branch, tracking: `refs/remotes/${remote}/${branch}`, seen };
}

export function remoteOf(repository: Repository): string | undefined {
  const names = remoteNames(repository).filter((name) => name !== SOURCE_REMOTE);
  return names.includes("origin") ? "origin" : names[0];
}

export function upstreamOf({ config }: Repository, local: string): Upstream | null {
  const [remote, merge] = [config.get(`branch.${local}.remote`), config.get(`branch.${local}.merge`)];
  return remote && merge && config.has(`remote.${remote}.url`)
    ? upstream(remote, local, merge.replace("refs/heads/", ""))
    : null;
}

export async function configure(git: Git, settings: Record<string, string | null>): Promise<void> {
  for (const [key, value] of Object.entries(settings)) {
    if (value === null) await git.attempt(["config", "--local", "--unset-all", key]);
    else await git.bytes(["config", "--local", "--replace-all", "--", key, value]);
  }
}

export function follow({ git }: Repository, { local, remote, branch }: Upstream): Promise<void> {
  return configure(git, { [`branch.${local}.remote`]: remote, [`branch.${local}.merge`]: `refs/heads/${branch}` });
}

/** Git reads a relative path from the store's folder, and the user meant it from `folder`. */
export function absoluteUrl(url: string, folder: string): string {
  return /^[^/]{2,}:/.test(url) ? url : resolve(folder, url);
}

/** Makes plain `git pull` and `git push` in the store behave as lerim's do, whatever the user's own settings are. */
export async function prepareForSharing({ git, config, commonDir }: Repository): Promise<void> {
  if (config.has("lerim.sharing")) return;
  const rules = { attributes: "* -text -filter -ident !merge", exclude: "/index/\n/workspace/\n/*.mine" };
  for (const [name, rule] of Object.entries(rules)) {
    const path = join(ensureFolder(commonDir, "info"), name);
    if (!readText(path)?.includes(rule)) fs.appendFileSync(path, `\n${rule}\n`);
  }
  await configure(git, {
    "pull.rebase": "false",
    "pull.ff": "true",
    "push.default": "upstream",
    "merge.renames": "false",
    "lerim.sharing": "true",
  });
}

/** Runs a command that reaches the remote. Its keys, credential helpers and proxies are git's own. */
export async function reach(git: Git, args: readonly string[]): Promise<string> {
  const result = await git.attempt(args);
  if (result.status === 0) return result.stdout.toString();
  throw new LerimError("remote-failed", gitFailure(args, result).message, {
    hint: hint`Your memories are safe here. Check the address (${suggest("remote")}) and your access to it.`,
  });
}

/** The remote's branches, and the one that its HEAD names if that exists. */
export async function listRemote(git: Git, remote: string): Promise<{ branches: string[]; head: string | undefined }> {
  const output = await reach(git, ["ls-remote", "--symref", "--", remote, "HEAD", "refs/heads/*"]);
  const branches = Array.from(output.matchAll(/^\w+\trefs\/heads\/(.+)$/gm), ([, name]) => name);
  return { branches, head: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(output)?.[1] };
}

/** The branch that an empty remote expects, which git reveals only to a clone. */
export async function unbornBranch({ git, location, config }: Repository, remote: string): Promise<string | undefined> {
  const probe = temporaryPath(ensureFolder(location.root, "workspace"));
  try {
    await git.attempt([
      "-c",
      "init.defaultBranch=main",
      "clone",
      "-q",
      "--bare",
      "--template=",
      "--",
      config.get(`remote.${remote}.url`) ?? "",
      probe,
    ]);
    return /^ref: refs\/heads\/([^.].*)$/m.exec(readText(join(probe, "HEAD")) ?? "")?.[1];
  } finally {
    remove(probe);
  }
}

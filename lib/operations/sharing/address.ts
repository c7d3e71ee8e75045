import { LerimError, usageError } from "../../model/error.js";
import { flag, hint, shellWord, suggest } from "../../model/hint.js";
import { accessSettings, currentRemoteUrls, remoteUrls, spellingsOf } from "../../storage/git/config.js";
import { absoluteUrl, remoteOf } from "../../storage/git/remote.js";
import { openRepository } from "../../storage/git/repository.js";
import { Git } from "../../storage/git/run.js";
import { locateProject, realPath } from "../../storage/location/locate.js";
import { hasOwnRepository, type StoreLocation } from "../../storage/location/store-location.js";
import { isFolder, type Session, userPath } from "../core/session.js";

/** Where a store is to sync. */
export interface Address {
  url: string;
  /** Another way to the same repository, for pushing. */
  pushUrl?: string;
  /** Another repository, which the project pulls from. */
  sourceUrl?: string;
  /** The git settings by which it is reached. */
  settings: Record<string, string>;
  /** It is the project's own remote, where memory keeps to branches of its own. */
  holdsCode: boolean;
  /** It is where the project pushes, and moves when that does. */
  follows: boolean;
}

/** Where `git push` goes in the repository that `git` runs in. */
export async function projectAddress(git: Git, worktree: string): Promise<Address | null> {
  const [urls, settings] = await Promise.all([currentRemoteUrls(git), accessSettings(git)]);
  if (!urls) return null;
  const [fetch, push] = [absoluteUrl(urls.fetch, worktree), absoluteUrl(urls.push, worktree)];
  const ways = isSameRepository(fetch, push)
    ? { url: fetch, pushUrl: fetch === push ? undefined : push }
    : { url: push, sourceUrl: fetch };
  return { ...ways, settings, holdsCode: true, follows: true };
}

/** Whether an address, under any of git's aliases, is one of the remotes of the project that `git` runs in. */
export async function isProjectRemote(git: Git, url: string): Promise<boolean> {
  const [spellings, remotes] = await Promise.all([spellingsOf(git, url), remoteUrls(git)]);
  return anySame(
    spellings,
    remotes.map((remote) => absoluteUrl(remote, git.cwd)),
  );
}

function anySame(some: readonly string[], others: readonly string[]): boolean {
  return some.some((a) => others.some((b) => isSameRepository(a, b)));
}

/** The address that a user typed. Personal and project memory never share one, since a pull would mix them for good. */
export async function typedAddress(session: Session, typed: string): Promise<Address> {
  const { environment, target, globalLocation } = session;
  // A stray word, as in `remote origin` or `remote remove`, would be taken for a path and replace a working remote.
  if (!/^[^-\s]/.test(typed) || (!/[/\\:]/.test(typed) && !isFolder(userPath(environment, typed)))) {
    throw usageError(
      `"${typed}" is not a URL, or a folder here.`,
      target.scope === "global"
        ? "Give a repository's address."
        : hint`Give a repository's address, or use the project's with ${suggest("remote", [], { origin: true })}.`,
    );
  }
  const url = absoluteUrl(typed.startsWith("~") ? userPath(environment, typed) : typed, environment.cwd);
  const project =
    target.scope === "project"
      ? { root: target.root, worktree: session.worktree }
      : locateProject(environment, environment.cwd, false);
  const git = new Git(environment, project?.worktree ?? environment.cwd);
  if (project && (await isProjectRemote(git, url))) {
    if (target.scope === "global") throw personalRemoteError();
    const [code, spellings] = await Promise.all([projectAddress(git, project.worktree), spellingsOf(git, url)]);
    if (code && anySame(spellings, [code.url])) return code;
    return { url, settings: code?.settings ?? {}, holdsCode: true, follows: false };
  }
  if (project)
    await refuseTaken(
      target.scope === "project" ? globalLocation : { environment, root: project.root, scope: "project" },
      url,
    );
  return { url, settings: {}, holdsCode: false, follows: false };
}

export function personalRemoteError(): LerimError {
  return new LerimError("no-remote", "Personal memory never goes to a project's remote.", {
    hint: hint`Name a repository of its own: ${suggest("remote", ["<url>"], { global: true })}`,
  });
}

async function refuseTaken(other: StoreLocation, url: string): Promise<void> {
  if (!hasOwnRepository(other)) return;
  const repository = await openRepository(other);
  const name = remoteOf(repository);
  const taken = repository.config.get(`remote.${name}.url`);
  if (!taken || !anySame(await spellingsOf(repository.git, taken), await spellingsOf(repository.git, url))) return;
  const meant = other.scope === "global" ? hint`Add ${flag("global")} if you meant your personal store. ` : "";
  throw new LerimError(
    "remote-taken",
    `The ${other.scope} store syncs with that repository, and personal and project memory must not mix.`,
    { hint: hint`${meant}To free the address: git -C ${shellWord(other.root)} remote remove ${name as string}` },
  );
}

/** Whether two addresses name one repository, over whichever protocol and as whichever user. */
export function isSameRepository(a: string, b: string): boolean {
  return placeOf(a) === placeOf(b);
}

function placeOf(url: string): string {
  const hosted =
    /^\w[\w+]*:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/+(.*)$/.exec(url) ??
    /^(?:[^/]*@)?([^/:]{2,}):(?!\/\/)\/?(.*)$/.exec(url);
  const place = hosted ? `${hosted[1]}/${hosted[2]}`.toLowerCase() : realPath(url.replace(/^file:\/\//, ""));
  return place.replace(/\/*(\.git)?\/*$/, "");
}

import { LerimError, usageError } from "../../model/error.js";
import { flag, hint, shellWord, suggest } from "../../model/hint.js";
import { accessSettings, mainRemoteUrl } from "../../storage/git/config.js";
import { absoluteUrl, remoteOf } from "../../storage/git/remote.js";
import { openRepository } from "../../storage/git/repository.js";
import { Git } from "../../storage/git/run.js";
import { locateProject, realPath } from "../../storage/location/locate.js";
import { hasOwnRepository, type StoreLocation } from "../../storage/location/store-location.js";
import { isFolder, type Session, userPath } from "../core/session.js";

/** Where a store is to sync. */
export interface Address {
  url: string;
  /** The git settings by which it is reached. */
  settings: Record<string, string>;
  /** It is the project's own remote, where memory keeps to branches of its own. */
  holdsCode: boolean;
}

/** The remote of the repository that `git` runs in. */
export async function projectAddress(git: Git, worktree: string): Promise<Address | null> {
  const url = await mainRemoteUrl(git);
  return url ? { url: absoluteUrl(url, worktree), settings: await accessSettings(git), holdsCode: true } : null;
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
  const code = project && (await projectAddress(new Git(environment, project.worktree), project.worktree));
  if (code && isSameRepository(code.url, url)) {
    if (target.scope === "global") throw personalRemoteError();
    return { ...code, url };
  }
  if (project)
    await refuseTaken(
      target.scope === "project" ? globalLocation : { environment, root: project.root, scope: "project" },
      url,
    );
  return { url, settings: {}, holdsCode: false };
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
  if (!taken || !isSameRepository(taken, url)) return;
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

import fs from "node:fs";
import { join, resolve } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { type Hint, hint, hintText, type Suggestion, suggest } from "../../model/hint.js";
import { createEnvironment, type Environment, type Variables } from "../../storage/location/environment.js";
import { locateProject, realPath } from "../../storage/location/locate.js";
import { readProjectList } from "../../storage/location/project-list.js";
import { goneError } from "../../storage/location/settle.js";
import type { StoreLocation } from "../../storage/location/store-location.js";

export interface OpenOptions {
  /** Where to look for the store. Default: the process's working directory. */
  cwd?: string;
  /** Use only this project's store: a name from `lerim project list`, or a path. */
  project?: string;
  /** With `project`: let reads cover the global store too. */
  withGlobal?: boolean;
  /** Use only the global store. */
  global?: boolean;
  /** Learn of changes from the file system's events, where they can be trusted. For a store that is read many times. */
  watch?: boolean;
  /** In place of `process.env`. */
  env?: Variables;
  /** Receives what the CLI prints on stderr: unreadable files, queued writes and the like. */
  onNote?: (text: string, advice: Hint) => void;
}

/** The stores that one caller works with. */
export interface Session {
  readonly environment: Environment;
  /** The store that writes go to. */
  readonly target: StoreLocation;
  /** The stores that reads cover, the project's first. */
  readonly locations: readonly StoreLocation[];
  readonly globalLocation: StoreLocation;
  /** The flags that choose these stores on the command line. None where the working directory chose them. */
  readonly storeFlags: Suggestion["flags"];
  readonly projectLocation: StoreLocation | null;
  /** The top of the project's working tree; outside a project, the working directory. */
  readonly worktree: string;
}

export function openSession(options: OpenOptions = {}): Session {
  const { cwd = process.cwd(), env = process.env, onNote = () => {}, project } = options;
  if (options.global && project !== undefined)
    throw usageError("--global and --project name different stores.", "Give one of them.");
  const environment = createEnvironment(cwd, env, (advice) => onNote(hintText(advice), advice));
  const globalLocation: StoreLocation = { environment, root: realPath(environment.globalRoot), scope: "global" };
  const named = project !== undefined;
  // A server outlives the folder that it was started in, and must not fall back to the personal store.
  if (!named && !options.global && !fs.existsSync(environment.cwd)) throw goneError(environment.cwd);
  const place = options.global
    ? null
    : locateProject(environment, named ? projectPath(environment, project) : environment.cwd, named);
  const projectLocation: StoreLocation | null = place && { environment, root: place.root, scope: "project" };
  return {
    environment,
    target: projectLocation ?? globalLocation,
    locations: !projectLocation
      ? [globalLocation]
      : named && !options.withGlobal
        ? [projectLocation]
        : [projectLocation, globalLocation],
    globalLocation,
    storeFlags: options.global
      ? { global: true }
      : place && named && !options.withGlobal
        ? { project: place.worktree }
        : {},
    projectLocation,
    worktree: place?.worktree ?? realPath(environment.cwd),
  };
}

/** A suggested command that acts on this session's stores, for advice that a result carries as text. */
export function inSessionStore({ storeFlags }: Session, suggestion: Suggestion): Suggestion {
  return { ...suggestion, flags: { ...storeFlags, ...suggestion.flags } };
}

/** A path as a user gives it: relative to the working directory, or starting with `~`. */
export function userPath(environment: Environment, path: string): string {
  return /^~(\/|$)/.test(path) ? join(environment.home, path.slice(1)) : resolve(environment.cwd, path);
}

export function isFolder(path: string): boolean {
  return fs.existsSync(path) && fs.statSync(path).isDirectory();
}

function projectPath(environment: Environment, project: string): string {
  const listed = readProjectList(environment).get(project);
  const path = listed ?? userPath(environment, project);
  if (project && isFolder(path)) return path;
  const cause = listed
    ? `The project "${project}" was at ${listed}, which is gone.`
    : `No project or folder is named "${project}".`;
  throw new LerimError("unknown-project", cause, {
    hint: hint`See ${suggest("project list")}, and ${suggest("project add", ["<path>"])}.`,
  });
}

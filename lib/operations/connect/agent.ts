import { resolve } from "node:path";
import type { Environment } from "../../storage/location/environment.js";
import { userPath } from "../core/session.js";
import type { Format, Setting } from "./setting.js";

/** A path in two parts. `disconnect` removes the folders that it empties below `base`, and never `base` itself. */
export interface Place {
  base: string;
  relative: string;
}

export interface Registration extends Place {
  entries: Setting[];
  /** Default: JSON. */
  format?: Format;
}

/** Where an agent keeps its settings, and what lerim puts there. */
export interface Agent {
  name: string;
  aliases?: string[];
  title: string;
  /** The executables that show it is installed. */
  programs: string[];
  /** The folder of the user's own settings. */
  home(environment: Environment): Place;
  /** The files of the project at `worktree` or, when that is null, the user's. */
  files(environment: Environment, worktree: string | null): Registration[];
  /** What only the user can do once the files are written. */
  steps(inProject: boolean): string[];
}

export function pathOf({ base, relative }: Place): string {
  return resolve(base, relative);
}

export function inside({ base, relative }: Place, name: string): Place {
  return { base, relative: relative ? `${relative}/${name}` : name };
}

/** The folder that a variable names, or else `fallback` below the home folder. */
export function userFolder(environment: Environment, variable: string, fallback: string): Place {
  const named = environment.variables[variable];
  return named ? { base: userPath(environment, named), relative: "" } : { base: environment.home, relative: fallback };
}

export const SERVER = { command: "lerim", args: ["mcp"] };

export function server(section: string, value: Setting["value"], more: Partial<Setting> = {}): Setting {
  return { label: "MCP server", path: [section, "lerim"], value, ...more };
}

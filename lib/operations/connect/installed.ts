import fs from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { namesIn } from "../../storage/files.js";
import type { Environment } from "../../storage/location/environment.js";
import { realPath } from "../../storage/location/locate.js";
import { type Agent, pathOf } from "./agent.js";

export function isOnPath({ variables }: Environment, program: string): boolean {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  // npx and npm scripts add folders that an agent's PATH will not have.
  const folders = (variables.PATH ?? variables.Path ?? "")
    .split(delimiter)
    .filter((folder) => folder && !/node_modules[\\/]\.bin$/.test(folder));
  return folders.some((folder) => endings.some((ending) => fs.existsSync(join(folder, program + ending))));
}

/** Whether the agent's program is on PATH, or its folder holds a file that `connect` could not have made. */
export function isInstalled(environment: Environment, agent: Agent): boolean {
  if (agent.programs.some((program) => isOnPath(environment, program))) return true;
  const folder = pathOf(agent.home(environment));
  const written = agent.files(environment, null).map(pathOf);
  const isOurs = (path: string): boolean => written.some((file) => file === path || dirname(file) === path);
  return namesIn(realPath(folder)).some((name) => !isOurs(join(folder, name)));
}

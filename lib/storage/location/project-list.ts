import { join } from "node:path";
import { LerimError, messageOf } from "../../model/error.js";
import { readText, replaceFile } from "../files.js";
import type { Environment } from "./environment.js";

/** Project names and their folders. The file sits in the global store, whose allow-list keeps it out of git. */
export type ProjectList = Map<string, string>;

function listPath(environment: Environment): string {
  return join(environment.globalRoot, "projects.json");
}

export function readProjectList(environment: Environment): ProjectList {
  const path = listPath(environment);
  const text = readText(path) ?? "{}";
  try {
    return new Map(Object.entries<unknown>(JSON.parse(text)).map(([name, folder]) => [name, String(folder)]));
  } catch (error) {
    throw new LerimError("bad-settings", `${path} cannot be read: ${messageOf(error)}`, {
      hint: "Mend the file, or delete it and add the projects again.",
    });
  }
}

export function writeProjectList(environment: Environment, projects: ProjectList): void {
  replaceFile(listPath(environment), `${JSON.stringify(Object.fromEntries(projects), null, 2)}\n`);
}

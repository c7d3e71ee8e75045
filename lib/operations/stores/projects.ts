import { basename } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { findCheckout, realPath } from "../../storage/location/locate.js";
import { readProjectList, writeProjectList } from "../../storage/location/project-list.js";
import { isFolder, type Session, userPath } from "../core/session.js";

export interface Project {
  name: string;
  path: string;
  exists: boolean;
}

function describe([name, path]: [string, string]): Project {
  return { name, path, exists: isFolder(path) };
}

export function listProjects({ environment }: Session): Project[] {
  return [...readProjectList(environment)].sort().map(describe);
}

export function addProject({ environment }: Session, options: { path?: string; name?: string } = {}): Promise<Project> {
  const folder = realPath(userPath(environment, options.path ?? "."));
  if (!isFolder(folder))
    throw new LerimError("unknown-project", `${folder} is not a folder.`, { hint: "Give the project's path." });
  const path = options.path === undefined ? (findCheckout(folder)?.main ?? folder) : folder;
  const name = options.name ?? basename(path);
  if (!/^[^\s/\\.~-][^/\\\n]*$/.test(name)) {
    throw usageError(`"${name}" could be taken for a path or a flag.`, hint`Choose another name with ${flag("name")}.`);
  }
  return changeList(environment, (projects) => {
    const taken = projects.get(name);
    if (taken && taken !== path && isFolder(taken)) {
      throw new LerimError("name-taken", `"${name}" already names ${taken}.`, {
        hint: hint`Choose another name with ${flag("name")}.`,
      });
    }
    projects.set(name, path);
    return describe([name, path]);
  });
}

/** Forgets a name. The project's memories stay where they are. */
export function removeProject({ environment }: Session, name: string): Promise<Project> {
  return changeList(environment, (projects) => {
    const path = projects.get(name);
    if (path === undefined) {
      throw new LerimError("unknown-project", `No project is named "${name}".`, {
        hint: hint`See ${suggest("project list")}.`,
      });
    }
    projects.delete(name);
    return describe([name, path]);
  });
}

async function changeList<T>(
  environment: Session["environment"],
  change: (projects: Map<string, string>) => T,
): Promise<T> {
  const { exclusively } = await import("../../storage/write/lock.js");
  // A change that is going to be refused must not create the global store for the sake of its lock.
  change(readProjectList(environment));
  return exclusively(environment.globalRoot, async () => {
    const projects = readProjectList(environment);
    const result = change(projects);
    writeProjectList(environment, projects);
    return result;
  });
}

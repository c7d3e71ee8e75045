// Refs read from the files that gitrepository-layout(5) describes, for where a git process would cost too much.
import { join } from "node:path";
import { filesBelow, readText } from "../files.js";

export interface RefFile {
  name: string;
  commit: string;
  /** The file that holds it. */
  path: string;
}

/** The refs below `folder`, such as `refs/remotes/`, whose names end in `ending`. Symbolic ones are left out. */
export function readRefs(commonDir: string, folder: string, ending = ""): RefFile[] {
  const refs = new Map<string, RefFile>();
  const isWanted = (name: string): boolean => name.startsWith(folder) && name.endsWith(ending);
  const packed = join(commonDir, "packed-refs");
  for (const [, commit, name] of (readText(packed) ?? "").matchAll(/^([0-9a-f]+) (\S+)/gm))
    if (isWanted(name)) refs.set(name, { name, commit, path: packed });
  for (const name of filesBelow(join(commonDir, folder)).map((below) => folder + below)) {
    const path = join(commonDir, name);
    const commit = isWanted(name) && readText(path)?.match(/^[0-9a-f]+$/m)?.[0];
    if (commit) refs.set(name, { name, commit, path });
  }
  return [...refs.values()];
}

import fs from "node:fs";
import { dirname, join } from "node:path";
import { LerimError } from "../../model/error.js";
import { shellWord } from "../../model/hint.js";
import { isRefusal, statOf } from "../files.js";
import { ancestors } from "../location/locate.js";

function refuses(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK | fs.constants.X_OK);
    return false;
  } catch (error) {
    return isRefusal(error);
  }
}

/** Why one of these files cannot be put in the store; null if all can. */
export function unwritableError(root: string, files: readonly { path: string }[]): LerimError | null {
  for (const wanted of new Set(files.map(({ path }) => dirname(join(root, path))))) {
    const folder = [...ancestors(wanted)]
      .filter((path) => path.length >= root.length)
      .reverse()
      .find(refuses);
    if (folder)
      return new LerimError("not-writable", `You have no permission to write in ${folder}, so nothing was written.`, {
        hint: `If a run as another user made it: sudo chown -R "$USER" ${shellWord(root)}`,
      });
  }
  return null;
}

/** The store's folders that this user cannot write in. */
export function unwritableFolders(root: string): string[] {
  const below = (folder: string): string[] => {
    if (!statOf(folder)?.isDirectory()) return [];
    if (refuses(folder)) return [folder];
    const entries = fs.readdirSync(folder, { withFileTypes: true });
    return entries.flatMap((entry) => (entry.isDirectory() ? below(join(folder, entry.name)) : []));
  };
  return refuses(root) ? [root] : ["memory", "workspace", ".git"].flatMap((name) => below(join(root, name)));
}

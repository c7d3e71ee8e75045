import { dirname, join } from "node:path";
import { isPersonalFile } from "../../model/importers/personal-files.js";
import type { SourceMemory } from "../../model/importers/source.js";
import { cached } from "../../model/lists.js";
import { DEFAULT_KIND } from "../../model/record/fields.js";
import { namesIn } from "../../storage/files.js";
import { findCheckout, realPath } from "../../storage/location/locate.js";
import { placeOfProject } from "../../storage/location/place.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import type { Session } from "../core/session.js";
import { settingOf } from "../memories/setting.js";

export interface Destination {
  location: StoreLocation;
  /** Where a personal memory is served; absent for everywhere. */
  place?: string;
}

/** Says which store each imported memory goes to. With `share`, only notes about the user stay personal. */
export async function destinations(session: Session, share: boolean): Promise<(memory: SourceMemory) => Destination> {
  const { environment, target, globalLocation, storeFlags, worktree } = session;
  const { home, variables } = environment;
  const agentHomes = [
    variables.CLAUDE_CONFIG_DIR || join(home, ".claude"),
    variables.CODEX_HOME || join(home, ".codex"),
    join(home, ".gemini"),
  ].map((folder) => join(realPath(folder), "/"));
  const inAgentHome = (path: string): boolean =>
    agentHomes.some((folder) => join(path).startsWith(folder) && !worktree.startsWith(folder));

  const here = target.scope === "global" ? (await settingOf(session, DEFAULT_KIND)).place : undefined;
  const places = new Map<string, string | null>();
  const placeFor = (folder: string): string | null => {
    const slug = /\/projects\/([^/]+)\/memory(?:\/|$)/.exec(folder)?.[1];
    // What an agent keeps for no one project holds in all of them.
    if (!slug && inAgentHome(`${folder}/`)) return null;
    return placeOfProject((slug ? folderNamed(slug, "/") : findCheckout(folder)?.root) ?? worktree);
  };

  return ({ path, key, draft, personal, agentsOwn }) => {
    const isPersonal = personal || (!share && (agentsOwn || isPersonalFile(path) || inAgentHome(path)));
    const location = isPersonal ? globalLocation : target;
    if (location.scope === "project" || draft.place || storeFlags?.global) return { location, place: draft.place };
    // Lines of JSONL state their own place, as `export` wrote them.
    if (!isPersonal) return { location, place: key === null || draft.kind === "preference" ? undefined : here };
    return { location, place: cached(places, dirname(path), () => placeFor(dirname(path))) ?? undefined };
  };
}

/** Claude Code names a project by its path, with a dash for all but letters and digits. */
function folderNamed(slug: string, above: string): string | undefined {
  for (const name of namesIn(above)) {
    const folder = join(above, name);
    const own = folder.replace(/[^a-z\d]/gi, "-");
    const found = own === slug ? folder : slug.startsWith(`${own}-`) ? folderNamed(slug, folder) : undefined;
    if (found) return found;
  }
  return undefined;
}

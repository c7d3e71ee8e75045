// How a store stands to its team's, from local refs alone. Git runs only once the refs have shown a difference.
import { join } from "node:path";
import { CARDS } from "../../model/record/names.js";
import { readCache, writeCache } from "../../storage/digest/cache-file.js";
import { readText, statOf } from "../../storage/files.js";
import { holdsFile, isAncestor, oldestUnpushed } from "../../storage/git/graph.js";
import { type RefFile, readRefs } from "../../storage/git/ref-files.js";
import { findCheckout } from "../../storage/location/locate.js";
import { hasOwnRepository, projectFolder, type StoreLocation } from "../../storage/location/store-location.js";
import { recordedFailures, type SyncFailure } from "../../storage/workspace/auto-sync-file.js";

interface StoreRefs {
  head: string;
  /** The remote branch that the current one follows, as last fetched. */
  fetched: string | undefined;
  /** Its remote is the project's, whose own fetches bring the team's memory too. */
  besideCode: boolean;
}

/** Null for a store with no remote. */
function storeRefs({ root }: StoreLocation): StoreRefs | null {
  const gitDir = join(root, ".git");
  const config = readText(join(gitDir, "config")) ?? "";
  const local = readText(join(gitDir, "HEAD"))?.match(/^ref: refs\/heads\/(.+)$/m)?.[1];
  if (!local || !/^\[remote "/m.test(config)) return null;
  const section = config.split(/^(?=\[)/m).find((text) => text.startsWith(`[branch "${local}"]`)) ?? "";
  const [remote, branch] = [/remote = (.+)/, /merge = refs\/heads\/(.+)/].map((key) => key.exec(section)?.[1]);
  const refs = readRefs(gitDir, "refs/");
  const tip = (wanted: string): string | undefined => refs.find(({ name }) => name === wanted)?.commit;
  const head = tip(`refs/heads/${local}`);
  return head ? { head, fetched: tip(`refs/remotes/${remote}/${branch}`), besideCode: branch === "lerim" } : null;
}

/** The branch `lerim` of the project's remote, as the project last fetched it. */
export function fetchedByProject(location: StoreLocation): RefFile | undefined {
  const checkout = location.scope === "project" ? findCheckout(projectFolder(location)) : null;
  const refs = checkout ? readRefs(checkout.commonDir, "refs/remotes/", "/lerim") : [];
  const named = refs.filter(({ name }) => name.split("/").length === 4);
  return named.find(({ name }) => name === "refs/remotes/origin/lerim") ?? named[0];
}

/** A branch of code may have the name too. */
export async function holdsStore(location: StoreLocation, { commit }: RefFile): Promise<boolean> {
  const { projectGit } = await import("../../storage/git/run.js");
  return holdsFile(projectGit(location), commit, "lerim.json");
}

function lastFetch({ root }: StoreLocation): number {
  const stat = statOf(join(root, ".git/FETCH_HEAD"));
  // A fetch that fails leaves the file empty.
  return stat?.size ? stat.mtimeMs : 0;
}

/** Whether the team has a store that this clone has not joined, or memory that it has not merged. */
export async function waiting(location: StoreLocation): Promise<"store" | "memory" | null> {
  const own = storeRefs(location);
  if (!own) {
    const isTracked = !hasOwnRepository(location) && statOf(join(location.root, "lerim.json"));
    const branch = isTracked ? undefined : fetchedByProject(location);
    return branch && (await holdsStore(location, branch)) ? "store" : null;
  }
  const branch = own.besideCode ? fetchedByProject(location) : undefined;
  const isNews = branch && (statOf(branch.path)?.mtimeMs ?? 0) > lastFetch(location);
  const merged = readRefs(join(location.root, ".git"), "refs/lerim/seen/").map(({ commit }) => commit);
  for (const tip of [own.fetched, isNews && branch.commit]) {
    if (!tip || [own.head, ...merged].includes(tip)) continue;
    const { ownGit } = await import("../../storage/git/run.js");
    if (!(await isAncestor(ownGit(location), tip, own.head))) return "memory";
  }
  return null;
}

/** Whether the store has a remote, and stands elsewhere than that did when last fetched. */
export function differsFromRemote(location: StoreLocation): boolean {
  const own = storeRefs(location);
  return own !== null && own.head !== own.fetched;
}

const UNPUSHED = "unpushed";

/** When the oldest write that the remote lacks was committed. Null with no such write, or no remote. */
export async function unpushedSince(location: StoreLocation): Promise<number | null> {
  const own = storeRefs(location);
  if (!own || own.head === own.fetched) return null;
  const { head, fetched = "" } = own;
  const known = readCache(location.root, UNPUSHED);
  // More writes do not change which is the oldest.
  if (known?.fetched === fetched && (known.since || known.head === head)) return Number(known.since) || null;
  const { ownGit } = await import("../../storage/git/run.js");
  const since = await oldestUnpushed(ownGit(location), head, ["memory", ":!*.gitkeep", ...CARDS]);
  writeCache(location.root, UNPUSHED, { fetched, head, since: String(since ?? "") });
  return since;
}

/** The automatic pull and push that failed, unless a later one got through. */
export function syncFailures(location: StoreLocation): SyncFailure[] {
  return recordedFailures(location, (direction, written) =>
    direction === "pull" ? lastFetch(location) > written : !differsFromRemote(location),
  );
}

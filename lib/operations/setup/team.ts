import { remoteOf, SHARED_BRANCH } from "../../storage/git/remote.js";
import { openRepository } from "../../storage/git/repository.js";
import { probeBranch } from "../../storage/git/unattended.js";
import { hasOwnRepository } from "../../storage/location/store-location.js";
import { masked } from "../core/present.js";
import type { Session } from "../core/session.js";
import { projectRemote } from "../sharing/remote.js";
import { fetchedByProject, waiting } from "../team/standing.js";

export interface Team {
  /**
   * `waiting`: the remote has memory to pull. `joined`: the store has a remote, with nothing new as last fetched.
   * `none`: the remote has no store. `unknown`: it did not answer. `unreachable`: nor did it, and it had a store.
   */
  state: "waiting" | "joined" | "none" | "unknown" | "unreachable" | "no-remote" | "tracked";
  url: string | null;
}

const PATIENCE_MS = 4000;

/** Where the team's memory is, for a store that the project does not track. It asks the remote only if it must. */
export async function findTeam(session: Session): Promise<Team> {
  const { target, environment, worktree } = session;
  const repository = hasOwnRepository(target) ? await openRepository(target) : null;
  const named = repository?.config.get(`remote.${remoteOf(repository)}.url`);
  const waits = await waiting(target);
  if (named && !waits) return { state: "joined", url: masked(named) };
  const address = named ? { url: named, sourceUrl: undefined } : await projectRemote(session);
  if (!address) return { state: "no-remote", url: null };
  const url = masked(address.url);
  // Its branch of that name holds code.
  if (!waits && fetchedByProject(target)) return { state: "none", url };
  const answers = await Promise.all(
    [address.url, address.sourceUrl ?? []]
      .flat()
      .map((at) => probeBranch(environment, worktree, at, SHARED_BRANCH, PATIENCE_MS)),
  );
  if (answers.includes(null)) return { state: waits || answers.includes(true) ? "unreachable" : "unknown", url };
  return { state: named || answers.includes(true) ? "waiting" : "none", url };
}

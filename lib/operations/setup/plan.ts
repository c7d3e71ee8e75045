import { relative } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { type Layout, layoutForWriting } from "../../storage/location/layout.js";
import { connect, listAgents } from "../connect/connect.js";
import type { Session } from "../core/session.js";
import { type IgnoreLine, missingIgnoreLines } from "./ignore-lines.js";
import { findSources, type Sources } from "./sources.js";
import { findTeam, type Team } from "./team.js";

export interface SetupChoices {
  /** Turns automatic sync on. A store with no remote takes the project's. */
  autoSync?: boolean;
  /** Puts the private sources in the project's store, in place of the personal one. */
  share?: boolean;
}

export interface PlannedAgent {
  agent: string;
  title: string;
  /** The settings files to write, from the project's top. None where it is connected already. */
  files: string[];
  /** Why it cannot be connected. */
  problem?: string;
}

export interface SetupPlan extends Required<SetupChoices> {
  path: string;
  layout: Layout;
  team: Team;
  sources: Sources;
  ignoreLines: IgnoreLine[];
  /** Those that are installed. */
  agents: PlannedAgent[];
}

function planAgents(session: Session): PlannedAgent[] {
  const installed = listAgents(session).filter(({ installed }) => installed);
  return installed.map(({ agent, title, project, global }) => {
    if (global === "connected" && project === "none") return { agent, title, files: [] };
    try {
      const changed = connect(session, agent, { dryRun: true }).files.filter(({ change }) => change !== "unchanged");
      return { agent, title, files: changed.map(({ path }) => relative(session.worktree, path)) };
    } catch (error) {
      if (!(error instanceof LerimError)) throw error;
      return { agent, title, files: [], problem: error.message };
    }
  });
}

/** What `setup` would do in the project that has these files. It writes nothing. */
export async function planSetup(
  session: Session,
  files: readonly string[],
  { autoSync = false, share = false }: SetupChoices,
): Promise<SetupPlan> {
  const layout = await layoutForWriting(session.target);
  const team: Team = layout === "tracked" ? { state: "tracked", url: null } : await findTeam(session);
  if (autoSync && !team.url)
    throw usageError(
      layout === "tracked" ? "A tracked store travels with the project's commits." : "There is no remote to sync with.",
      layout === "tracked"
        ? hint`Leave out ${flag("auto-sync")}.`
        : hint`Leave out ${flag("auto-sync")}, or name one first: ${suggest("remote", ["<url>"])}`,
    );
  return {
    path: session.target.root,
    layout,
    team,
    sources: findSources(session, files),
    ignoreLines: missingIgnoreLines(session.worktree, layout),
    agents: planAgents(session),
    autoSync,
    share,
  };
}

import { resolve } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint, hintText, suggest } from "../../model/hint.js";
import { Git } from "../../storage/git/run.js";
import { filesChangedSince } from "../../storage/git/tracked-files.js";
import { findCheckout } from "../../storage/location/locate.js";
import { type Connection, connect } from "../connect/connect.js";
import type { Session } from "../core/session.js";
import { type Imported, importMemories } from "../intake/import.js";
import { sharedRepository } from "../sharing/exchange.js";
import { type Pulled, pull } from "../sharing/pull.js";
import { remote } from "../sharing/remote.js";
import { init } from "../stores/init.js";
import { autoSync } from "../team/auto-sync.js";
import { addIgnoreLines } from "./ignore-lines.js";
import { planSetup, type SetupChoices, type SetupPlan } from "./plan.js";
import { firstRecall, type Recall } from "./recall.js";

export interface SetupOptions extends SetupChoices {
  /** Gives the plan, and writes nothing. */
  dryRun?: boolean;
  /** Is shown the plan before anything is written. It answers with any further choices, or null to stop. */
  confirm?: (plan: SetupPlan) => Promise<SetupChoices | null>;
}

export interface SetUp {
  status: "done" | "dry-run" | "declined";
  plan: SetupPlan;
  pulled: Pulled | null;
  /** From the project's files. */
  imported: Imported | null;
  importedPrivate: Imported | null;
  connections: Connection[];
  /** The steps that failed. The others were done. */
  problems: string[];
  recall: Recall | null;
}

const LATER = hint`Nothing was imported, since the team's store may hold it already. Run ${suggest("pull")}, then ${suggest("setup")} again.`;

async function apply(session: Session, plan: SetupPlan): Promise<Omit<SetUp, "status" | "recall">> {
  const { worktree, target } = session;
  const { team, sources, share } = plan;
  const problems = plan.agents.flatMap(({ title, problem }) =>
    problem ? `${title} was not connected: ${problem}` : [],
  );
  const step = async <T>(work: () => T | Promise<T>): Promise<T | null> => {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof LerimError)) throw error;
      problems.push(error.message);
      return null;
    }
  };
  const bring = (paths: string[], into = session, options = {}): Promise<Imported | null> | null => {
    const absolute = paths.map((path) => resolve(worktree, path));
    return paths.length ? step(() => importMemories(into, absolute, options)) : null;
  };

  await step(() => addIgnoreLines(worktree, plan.ignoreLines));
  const pulled = team.state === "waiting" ? await step(() => pull(session)) : null;
  const mustWait = team.state === "unreachable" || (team.state === "waiting" && !pulled);
  if (mustWait) problems.push(`The team's store at ${team.url} did not arrive. ${hintText(LATER)}`);
  else await init(session);
  const imported = mustWait ? null : await bring([...sources.rules, ...sources.decisions, ...sources.memory]);
  // Whatever the importer makes of a private file, only the user's choice can take it to the project's store.
  const privately = share ? session : { ...session, target: session.globalLocation };
  const importedPrivate = mustWait ? null : await bring(sources.private, privately, { share });
  if (plan.autoSync && !mustWait) {
    await step(async () => {
      if (!(await sharedRepository(target))) await remote(session, { origin: true });
      await autoSync(session, "on");
    });
  }
  const connections: Connection[] = [];
  for (const { agent, files } of plan.agents)
    if (files.length) await step(() => connections.push(connect(session, agent)));
  return { plan, pulled, imported, importedPrivate, connections, problems };
}

/** Joins the team's store, imports what the repository knows and connects the installed agents. It pushes nothing. */
export async function setup(session: Session, { dryRun, confirm, ...choices }: SetupOptions = {}): Promise<SetUp> {
  const { target, environment, worktree } = session;
  if (target.scope === "global" || !findCheckout(worktree))
    throw usageError("Setup works on a git repository.", hint`Run it inside one, without ${flag("global")}.`);
  const files = await filesChangedSince(new Git(environment, worktree), null);
  const plan = await planSetup(session, files, choices);
  const chosen = dryRun ? null : confirm ? await confirm(plan) : {};
  if (!chosen) {
    const nothing = {
      pulled: null,
      imported: null,
      importedPrivate: null,
      connections: [],
      problems: [],
      recall: null,
    };
    return { status: dryRun ? "dry-run" : "declined", plan, ...nothing };
  }
  const done = await apply(session, { ...plan, ...chosen });
  const sources = new Set(Object.values(plan.sources).flat());
  const code = files.filter((file) => !sources.has(file));
  return { status: "done", ...done, recall: await firstRecall(session, code) };
}

import fs from "node:fs";
import { join } from "node:path";
import { messageOf, usageError } from "../../model/error.js";
import { parseMoment } from "../../model/time/time.js";
import { HOW_TO_NAME_A_MODEL, namedModel } from "../../storage/host/model-command.js";
import { type Agent, folderOf, isSubagents, listTranscripts, type Transcript } from "../../storage/host/transcripts.js";
import { findCheckout, realPath } from "../../storage/location/locate.js";
import { SyncProgress } from "../../storage/workspace/sync-progress.js";
import type { Session } from "../core/session.js";
import type { SyncedTranscript } from "./synced-transcript.js";

export interface SyncOptions {
  /** The most transcripts to read, the latest first. Default: 20 with a model, and all without. */
  maxSessions?: number;
  agent?: Agent | "claude";
  /** Only transcripts that were written to since then: a span ago, a date or an instant. */
  since?: string;
  /** Lists what would be read. It calls no model and writes nothing. */
  dryRun?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface Synced {
  model: boolean;
  transcripts: SyncedTranscript[];
  /** Transcripts with something new that this run did not reach. */
  remaining: number;
}

const WITH_A_MODEL = 20;
const AGENTS: Record<string, Agent[] | undefined> = {
  all: ["claude-code", "codex"],
  claude: ["claude-code"],
  "claude-code": ["claude-code"],
  codex: ["codex"],
};

/** Extracts memories from the new stretches of this project's transcripts. */
export async function sync(session: Session, options: SyncOptions = {}): Promise<Synced> {
  const { environment, globalLocation } = session;
  const agents = AGENTS[options.agent ?? "all"];
  if (!Array.isArray(agents)) throw usageError("The agents whose transcripts lerim reads are claude-code and codex.");
  if (options.maxSessions !== undefined && !(Number.isInteger(options.maxSessions) && options.maxSessions >= 0))
    throw usageError("--max-sessions must be a whole number, 0 or more.");
  const since = options.since === undefined ? 0 : parseMoment(options.since, environment.now(), "start");
  const [model, listed] = await Promise.all([namedModel(environment), listTranscripts(environment, agents)]);
  if (!model)
    environment.note(
      `No model is named, so only what you asked an agent to "remember" is kept. ${HOW_TO_NAME_A_MODEL}`,
    );

  const progress = new SyncProgress(globalLocation.root);
  const isOurs = belongsTo(session);
  const hasNews = (transcript: Transcript): boolean => {
    if (transcript.modified < since || progress.unreadFrom(transcript, model ? "model" : "plain") === null)
      return false;
    try {
      return isOurs(progress.folderOf(transcript, folderOf)) && !isSubagents(transcript);
    } catch (error) {
      environment.note(`Skipped ${transcript.path}: ${messageOf(error)}`);
      return false;
    }
  };
  const waiting = listed.filter(hasNews);
  // The oldest goes first, so that a later conversation has the last word.
  const chosen = waiting.slice(0, options.maxSessions ?? (model ? WITH_A_MODEL : undefined)).reverse();
  const transcripts =
    options.dryRun || !chosen.length
      ? chosen.map(
          ({ agent, id, path }): SyncedTranscript => ({ agent, id, path, status: "pending", added: [], rejected: [] }),
        )
      : await (await import("./read-transcripts.js")).readTranscripts(session, chosen, model, options.onProgress);
  if (!options.dryRun) progress.save();
  return { model: model !== null, transcripts, remaining: waiting.length - transcripts.length };
}

/** Whether a conversation's folder is in this project or one of its worktrees; for the global store, in no project. */
function belongsTo({ target, worktree }: Session): (folder: string | null) => boolean {
  const main = findCheckout(worktree)?.main ?? worktree;
  const verdicts = new Map<string | null, boolean>([[null, false]]);
  const judge = (folder: string): boolean => {
    const checkout = findCheckout(folder);
    if (target.scope === "global") return !checkout && fs.existsSync(folder);
    return checkout ? checkout.main === main : join(folder, "/").startsWith(join(main, "/"));
  };
  return (folder) =>
    verdicts.get(folder) ?? (verdicts.set(folder, judge(realPath(folder as string))).get(folder) as boolean);
}

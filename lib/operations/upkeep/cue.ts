import { type Cues, cuePrompt, readCues } from "../../model/cues/cue-prompt.js";
import { LerimError, messageOf } from "../../model/error.js";
import { checkedLabels } from "../../model/record/checks.js";
import { isEmpty } from "../../model/record/fields.js";
import { HOW_TO_NAME_A_MODEL, type Model, namedModel } from "../../storage/host/model-command.js";
import { byAge, type MemoryEntry } from "../../storage/snapshot/entry.js";
import { checkLimit } from "../core/filter.js";
import { type Memory, masked, present } from "../core/present.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { projectFiles, unmatchedGlobs } from "../memories/applies.js";
import { type Edit, edit } from "../memories/edit.js";

export interface CueOptions {
  /** The most memories to ask about, the newest first. Default: all. */
  limit?: number;
  /** Counts the memories that lack cues. It calls no model and writes nothing. */
  dryRun?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface Cued {
  cued: Memory[];
  /** What the model gave that was not kept, and why. */
  dropped: { id: string; reason: string }[];
  /** Why the run stopped early, if it did. What was done by then is kept. */
  error: string | null;
  /** The memories that still have no `when`. */
  remaining: number;
}

const BATCH = 20;

async function lacking(session: Session): Promise<MemoryEntry[]> {
  const [snapshot] = await view({ ...session, locations: [session.target] });
  return snapshot
    .memories()
    .filter(({ live, record }) => live && !record.when)
    .sort((a, b) => byAge(b, a));
}

/** The edits that a model's cues make for a batch. They fill only what is empty. */
async function editsFor(
  session: Session,
  model: Model,
  batch: readonly MemoryEntry[],
  files: string[],
  dropped: Cued["dropped"],
): Promise<Edit[]> {
  const answer = readCues(await model(cuePrompt(batch.map(present), files)));
  const edits: Edit[] = [];
  // Someone may have given cues while the model was at work.
  for (const { id, record } of await lacking(session)) {
    const given = batch.some((entry) => entry.id === id) && answer.get(id);
    if (!given) continue;
    try {
      const {
        when,
        applies = [],
        commands,
      } = checkedLabels({ when: given.when, applies: given.applies, commands: given.commands });
      const unmatched = record.applies ? [] : await unmatchedGlobs(session, applies);
      for (const glob of unmatched) dropped.push({ id, reason: `${glob} matches no file` });
      const cues = { when, applies: applies.filter((glob) => !unmatched.includes(glob)), commands };
      const missing = Object.entries(cues).filter(([key, value]) => !isEmpty(value) && !record[key as keyof Cues]);
      if (missing.length) edits.push({ id, ...Object.fromEntries(missing) });
    } catch (error) {
      if (!(error instanceof LerimError)) throw error;
      dropped.push({ id, reason: masked(error.message) });
    }
  }
  return edits;
}

/** Asks the user's model for the cues that memories lack, in one commit a batch. It changes nothing else. */
export async function cue(session: Session, { limit, dryRun, onProgress }: CueOptions = {}): Promise<Cued> {
  const all = await lacking(session);
  const asked = all.slice(0, checkLimit(limit ?? Number.POSITIVE_INFINITY));
  const result: Cued = { cued: [], dropped: [], error: null, remaining: all.length };
  if (dryRun || !asked.length) return result;
  const model = await namedModel(session.environment);
  if (!model) throw new LerimError("no-model", "No model is named.", { hint: HOW_TO_NAME_A_MODEL });
  const files = (session.target.scope === "project" && (await projectFiles(session))) || [];
  for (let done = 0; done < asked.length && !result.error; done += BATCH) {
    onProgress?.(done, asked.length);
    try {
      const edits = await editsFor(session, model, asked.slice(done, done + BATCH), files, result.dropped);
      if (edits.length) result.cued.push(...(await edit(session, edits)));
    } catch (error) {
      if (!(error instanceof LerimError && error.code === "model-failed")) throw error;
      result.error = messageOf(error);
    }
  }
  onProgress?.(asked.length, asked.length);
  return { ...result, remaining: all.length - result.cued.filter(({ when }) => when).length };
}

import { basename } from "node:path";
import { LerimError, messageOf } from "../../model/error.js";
import {
  explicitClaims,
  extractionPrompt,
  inParts,
  isPersonal,
  plainSummary,
  readAnswer,
  shownTurns,
  withoutOurPrompts,
} from "../../model/importers/extraction.js";
import { checkedLabels } from "../../model/record/checks.js";
import { type CompleteDraft, completeDraft } from "../../model/record/draft.js";
import { type Draft, EXTRACTED } from "../../model/record/records.js";
import { counted } from "../../model/text/plain-text.js";
import { PRIVATE_LEFT_OUT, withoutPrivate } from "../../model/text/private-text.js";
import { iso } from "../../model/time/time.js";
import type { Model } from "../../storage/host/model-command.js";
import { folderOf, readStretch, type Transcript } from "../../storage/host/transcripts.js";
import { realPath } from "../../storage/location/locate.js";
import { placeOfProject } from "../../storage/location/place.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { SyncProgress } from "../../storage/workspace/sync-progress.js";
import { takeLock } from "../../storage/write/lock.js";
import { masked } from "../core/present.js";
import type { Session } from "../core/session.js";
import { write } from "../core/write.js";
import { projectFiles, unmatchedGlobs } from "../memories/applies.js";
import { closeRewritten } from "../rewrites/close-rewritten.js";
import { rewritesIn } from "../rewrites/pairs.js";
import type { Planned } from "./arriving.js";
import { planImport } from "./import-plan.js";
import { type IsPurged, purgedTexts } from "./purged.js";
import type { SyncedTranscript } from "./synced-transcript.js";

/** What one stretch gave, before it is written. */
interface Harvest {
  transcript: Transcript;
  end: number;
  claims: CompleteDraft[];
  summaries: CompleteDraft[];
  report: SyncedTranscript;
}

/** Without a model, transcripts are cheap to read again, so many share a commit. */
const PLAIN_BATCH = 200;
const MOST_CUES = 8;

export async function readTranscripts(
  session: Session,
  transcripts: readonly Transcript[],
  model: Model | null,
  onProgress?: (done: number, total: number) => void,
): Promise<SyncedTranscript[]> {
  const { root } = session.globalLocation;
  const lock = await takeLock(root, 0, "sync.lock");
  if (!lock)
    throw new LerimError("store-busy", "Another `lerim sync` is running on this machine.", {
      hint: "Try again when it is done.",
    });
  try {
    const [progress, reader] = [new SyncProgress(root), model ? "model" : "plain"] as const;
    const isPurged = await purgedTexts(session);
    const reports: SyncedTranscript[] = [];
    let batch: Harvest[] = [];
    const flush = async (): Promise<void> => {
      await store(session, batch);
      for (const { transcript, end } of batch) progress.markRead(transcript, reader, end);
      progress.save();
      batch = [];
    };
    for (const [done, transcript] of transcripts.entries()) {
      onProgress?.(done, transcripts.length);
      const from = progress.unreadFrom(transcript, reader);
      if (from === null) continue;
      const { agent, id, path } = transcript;
      const report: SyncedTranscript = { agent, id, path, status: "read", added: [], rejected: [] };
      reports.push(report);
      try {
        batch.push(await harvest(session, transcript, from, model, isPurged, report));
      } catch (error) {
        Object.assign(report, { status: "failed", error: masked(messageOf(error)) });
      }
      if (model || batch.length === PLAIN_BATCH) await flush();
    }
    await flush();
    onProgress?.(transcripts.length, transcripts.length);
    return reports;
  } finally {
    await lock.release();
  }
}

async function harvest(
  session: Session,
  transcript: Transcript,
  from: number,
  model: Model | null,
  isPurged: IsPurged,
  report: SyncedTranscript,
): Promise<Harvest> {
  const stretch = readStretch(transcript, from);
  const result: Harvest = { transcript, end: stretch.end, claims: [], summaries: [], report };
  const spoken = withoutOurPrompts(stretch.turns);
  const said = spoken.map((turn) => ({ ...turn, text: withoutPrivate(turn.text) }));
  if (said.some(({ text }, i) => text !== spoken[i].text))
    session.environment.note(`${PRIVATE_LEFT_OUT} in ${transcript.path}.`);
  // A summary or a model could say a purged claim again in other words, so its conversation gives only what was asked for.
  const asked = explicitClaims(said);
  let heldPurged = asked.some(isPurged);
  const turns = shownTurns(said.filter(({ text }) => text.trim()));
  if (!turns.length) return result;
  const drafts: Draft[] = [...asked];
  const summaries: string[] = [];
  const files = (model && session.target.scope === "project" && (await projectFiles(session))) || [];
  for (const part of model && !heldPurged ? inParts(turns) : []) {
    const { claims, rejected, summary } = readAnswer(await (model as Model)(extractionPrompt(part, files)), part);
    for (const claim of claims) drafts.push(await withSoundCues(session, claim));
    report.rejected.push(...rejected);
    summaries.push(summary);
  }

  const source = `${EXTRACTED}${transcript.agent}/${transcript.id}`;
  const inProject = session.target.scope === "project";
  const place = placeOfProject(inProject ? session.worktree : realPath(folderOf(transcript) ?? session.worktree));
  const keep = (list: CompleteDraft[], draft: Draft): void => {
    try {
      const complete = completeDraft({ ...draft, source });
      if (isPurged(complete)) {
        heldPurged = true;
        report.rejected.push("it was purged");
        return;
      }
      const isShared = inProject && complete.primitive !== "summary" && !isPersonal(complete);
      list.push(isShared ? complete : { ...complete, place });
    } catch (error) {
      report.rejected.push(messageOf(error));
    }
  };
  for (const draft of drafts) keep(result.claims, draft);
  if (heldPurged) return result;
  const created = turns[turns.length - 1].at;
  const title = `${basename(session.worktree)}: ${transcript.agent} conversation, ${iso(created).slice(0, 10)}`;
  keep(result.summaries, {
    title,
    body: summaries.join("\n").trim() || plainSummary(turns),
    primitive: "summary",
    kind: "summary",
    created,
  });
  return result;
}

/** A cue that cannot be stored, or a glob that matches no file, is dropped and does not cost the claim. */
async function withSoundCues(session: Session, claim: Draft): Promise<Draft> {
  const sound = (key: "when" | "applies" | "commands"): string[] =>
    (claim[key] ?? []).slice(0, MOST_CUES).flatMap((cue) => {
      try {
        return checkedLabels({ [key]: [cue] })[key] ?? [];
      } catch (error) {
        if (error instanceof LerimError) return [];
        throw error;
      }
    });
  const globs = sound("applies");
  const unmatched = await unmatchedGlobs(session, globs);
  const applies = globs.filter((glob) => !unmatched.includes(glob));
  return { ...claim, when: sound("when"), applies, commands: sound("commands") };
}

async function add(location: StoreLocation, drafts: readonly CompleteDraft[], noun: string): Promise<Planned[]> {
  if (!drafts.length) return [];
  const items = drafts.map((draft) => ({ draft, origin: null, path: "" }));
  const { plan } = await write(location, ({ snapshot }) => {
    const { out, planned } = planImport(snapshot, items, location.environment.now());
    return { planned, files: out.files, message: `Sync ${counted(out.files.length, noun)} from transcripts` };
  });
  return plan.planned.filter(({ outcome }) => outcome === "added");
}

/** Claims go to the project. Personal ones go to the global store, with the summaries, since conversations are private. */
async function store({ target, globalLocation }: Session, batch: readonly Harvest[]): Promise<void> {
  const claims = batch.flatMap((harvest) => harvest.claims);
  const added = [
    ...(await addClaims(
      target,
      claims.filter((claim) => !isPersonal(claim)),
    )),
    ...(await addClaims(globalLocation, claims.filter(isPersonal))),
  ];
  for (const { claims, report } of batch) {
    report.added = added
      .filter(({ item }) => claims.includes(item.draft))
      .map(({ id, item: { draft } }) => ({ id, body: draft.body, scope: isPersonal(draft) ? "global" : target.scope }));
  }
  await add(
    globalLocation,
    batch.flatMap(({ summaries }) => summaries),
    "note",
  );
}

async function addClaims(location: StoreLocation, claims: readonly CompleteDraft[]): Promise<Planned[]> {
  const added = await add(location, claims, "claim");
  if (!added.length) return added;
  // An old conversation's claim may have been overtaken already, by anyone. Only extracted claims are closed.
  const since = Math.min(...added.map(({ created }) => created));
  await write(location, ({ snapshot }) => {
    const rewrites = rewritesIn(
      snapshot,
      snapshot.since(since).map(({ id }) => id),
    );
    return closeRewritten(
      snapshot,
      rewrites.filter(({ older }) => older.record.source?.startsWith(EXTRACTED)),
    );
  });
  return added;
}

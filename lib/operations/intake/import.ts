import { basename } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { readSource } from "../../model/importers/read-source.js";
import { ruleKey } from "../../model/importers/rules/rule-source.js";
import {
  FORMATS,
  type Format,
  type Skipped,
  type SourceFile,
  type SourceMemory,
} from "../../model/importers/source.js";
import { addTo } from "../../model/lists.js";
import { completeDraft } from "../../model/record/draft.js";
import { MOST_EVIDENCE } from "../../model/record/limits.js";
import { maskedPath } from "../../model/record/masked-text.js";
import { counted, oneLine } from "../../model/text/plain-text.js";
import { isAllPrivate, PRIVATE_LEFT_OUT, withoutPrivate, withoutPrivateFields } from "../../model/text/private-text.js";
import { expiryFault, hasExpired } from "../../model/time/expiry.js";
import { CLOCK_SKEW, iso } from "../../model/time/time.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { type StoreLocation, storeExists } from "../../storage/location/store-location.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import { subject } from "../core/new-files.js";
import { masked } from "../core/present.js";
import { type Session, userPath } from "../core/session.js";
import { write } from "../core/write.js";
import { type Archive, importArchive, takeArchives } from "../export/import-archive.js";
import type { Arriving, Outcome } from "./arriving.js";
import { destinations } from "./destination.js";
import { EXPIRED, IMPORTED, planImport } from "./import-plan.js";
import type { Imported, ImportOptions } from "./imported.js";
import { purgedTexts } from "./purged.js";
import type { FileState } from "./rules-plan.js";
import { collectFiles, fileDates, originOf, rulesFileStates } from "./source-files.js";

export type * from "./imported.js";

/** Imports files and folders, or stdin (`-`), in one commit a store. Importing them again brings only what changed. */
export async function importMemories(
  session: Session,
  paths: string | readonly string[],
  { from, share = false, dryRun, onProgress }: ImportOptions = {},
): Promise<Imported> {
  const given = [paths].flat();
  if (!given.length) throw usageError("Name a file or a folder to import.");
  if (from !== undefined && !FORMATS.includes(from)) throw usageError(`The formats are ${FORMATS.join(", ")}.`);
  if (share && session.target.scope === "global") throw usageError("There is no project's store here to share it in.");
  const { archives, formats, byLocation, skipped, purged, statesIn } = await gather(session, given, from, share);
  const result: Imported = {
    status: dryRun ? "dry-run" : "imported",
    formats,
    added: 0,
    updated: 0,
    closed: 0,
    duplicates: 0,
    forgotten: purged,
    memories: [],
    skipped,
  };

  for (const [location, items] of byLocation) {
    const now = session.environment.now();
    const { plan, queued } = dryRun
      ? { plan: planImport(await currentSnapshot(location), items, now, statesIn(location)), queued: false }
      : await write(location, ({ snapshot }) => {
          const plan = planImport(snapshot, items, now, statesIn(location));
          const message = subject(
            `Import ${counted(plan.out.files.length, "record")}`,
            masked(given.map((path) => basename(userPath(session.environment, path))).join(", ")),
          );
          return { ...plan, files: plan.out.files, message, onProgress };
        });
    if (queued) result.status = "queued";
    const count = (wanted: Outcome): number => plan.planned.filter(({ outcome }) => outcome === wanted).length;
    result.added += count("added");
    result.updated += count("updated");
    result.duplicates += count("duplicate");
    result.forgotten += count("forgotten");
    result.closed += plan.closed;
    for (const { id, item, outcome } of plan.planned) {
      if (outcome !== "added" && outcome !== "updated") continue;
      result.memories.push({
        id: dryRun ? null : id,
        title: item.draft.title,
        scope: location.scope,
        outcome,
        closed: Boolean(item.closed),
      });
    }
  }
  for (const archive of archives) await importArchive(session, archive, { share, dryRun }, result);
  return result;
}

function checkDates({ draft, closed }: SourceMemory, now: number): void {
  for (const [name, time] of Object.entries({ created: draft.created, closed: closed?.at })) {
    if (time !== undefined && time > now + CLOCK_SKEW)
      throw usageError(`Its "${name}" date, ${iso(time)}, is in the future.`);
  }
  const fault = expiryFault(draft);
  if (fault) throw usageError(masked(fault));
}

function hasPrivateText({ bytes }: SourceFile): boolean {
  const text = new TextDecoder().decode(bytes);
  return withoutPrivate(text) !== text;
}

/** Reads and checks everything before anything is written. */
async function gather(
  session: Session,
  given: readonly string[],
  from: Format | undefined,
  share: boolean,
): Promise<{
  archives: Archive[];
  formats: Format[];
  byLocation: Map<StoreLocation, Arriving[]>;
  skipped: Skipped[];
  purged: number;
  statesIn: (location: StoreLocation) => FileState | null;
}> {
  const { environment, target, globalLocation, worktree } = session;
  const { paths, files, links, skipped, isAskedFor } = await collectFiles(environment, worktree, given, [
    target.root,
    globalLocation.root,
  ]);
  const { archives, others } = takeArchives(files, from);
  const contents = readSource(others, sha1Hex, from);
  const now = environment.now();
  const isUndated = ({ key, draft }: SourceMemory): boolean => key !== null && draft.created === undefined;
  const dateOf = paths.length && contents.memories.some(isUndated) ? await fileDates(environment, paths) : null;
  // Memories that share a file's date are set a millisecond a line apart, which keeps them in its order.
  const lastLines = new Map(contents.memories.map(({ path, line }) => [path, line ?? 0]));
  const fileDate = ({ path, line = 0 }: SourceMemory): number | undefined =>
    dateOf ? Math.min(dateOf(path), now) - (lastLines.get(path) ?? 0) + line : undefined;
  const byLocation = new Map<StoreLocation, Arriving[]>();
  const [destinationOf, isPurged] = await Promise.all([destinations(session, share), purgedTexts(session)]);
  let purged = 0;
  const marked = new Set(
    files
      .filter(isAskedFor)
      .filter(hasPrivateText)
      .map(({ path }) => path),
  );
  for (const memory of contents.memories.filter(isAskedFor)) {
    const { draft, line, closed, isRule } = memory;
    const key = isRule ? ruleKey(sha1Hex(draft.body).slice(0, 10), draft) : memory.key;
    if (withoutPrivateFields(draft) !== draft) marked.add(memory.path);
    if (isAllPrivate(draft.body)) continue;
    const { location, place } = destinationOf(memory);
    // Two projects can have a file of one name, and the global store serves both.
    const file =
      key === null
        ? null
        : !paths.length
          ? memory.path
          : originOf(memory.formerPath ?? memory.path, location.scope === "project" ? worktree : null);
    const origin = file === null ? null : oneLine(`${IMPORTED}${file}${key ? `#${withoutPrivate(key)}` : ""}`);
    const source = origin
      ? `${origin}@${sha1Hex(JSON.stringify([draft.title, draft.body, draft.tags, draft.kind, ...[draft.status, memory.keysInFile && draft.applies].filter(Boolean)])).slice(0, 8)}`
      : (draft.source ?? "import");
    try {
      checkDates(memory, now);
      const complete = completeDraft({
        ...draft,
        source,
        place,
        created: isUndated(memory) ? fileDate(memory) : draft.created,
      });
      if (isPurged(complete)) {
        purged++;
        continue;
      }
      addTo(byLocation, location, {
        draft: complete,
        origin,
        key,
        keysInFile: memory.keysInFile,
        path: memory.path,
        isRule,
        closed: closed
          ? { ...closed, why: oneLine(masked(withoutPrivate(closed.why)), MOST_EVIDENCE) }
          : hasExpired(draft, now)
            ? { why: EXPIRED }
            : undefined,
      });
    } catch (error) {
      if (!(error instanceof LerimError)) throw error;
      if (key === null && files.length === 1)
        throw new LerimError("bad-import", `Cannot import line ${line}: ${error.message}`, {
          hint: "Nothing was imported.",
          cause: error,
        });
      skipped.push({
        path: maskedPath(memory.path, `${memory.draft.title}\n${memory.draft.body}`),
        line,
        reason: error.message,
      });
    }
  }
  for (const file of marked) environment.note(`${PRIVATE_LEFT_OUT} in ${masked(file)}.`);
  const all = [...contents.skipped.filter(isAskedFor), ...skipped].map((item) => ({
    ...item,
    path: masked(item.path),
    reason: masked(item.reason),
  }));
  const statesIn = (location: StoreLocation): FileState | null =>
    rulesFileStates(location.scope === "project" ? worktree : null, contents.rulesFiles, paths, links);
  // A store that gets no rule may still lose one.
  for (const location of session.locations)
    if (!byLocation.has(location) && storeExists(location) && statesIn(location)) byLocation.set(location, []);
  return { archives, formats: contents.formats, byLocation, skipped: all, purged, statesIn };
}

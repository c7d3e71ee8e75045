import { join } from "node:path";
import { type Archived, isArchive, readArchive } from "../../model/format/archive.js";
import type { Format, SourceFile } from "../../model/importers/source.js";
import { counted } from "../../model/text/plain-text.js";
import { isAllPrivate } from "../../model/text/private-text.js";
import { CLOCK_SKEW, iso } from "../../model/time/time.js";
import { statOf } from "../../storage/files.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { cards } from "../briefs/cards.js";
import { masked } from "../core/present.js";
import type { Session } from "../core/session.js";
import { write } from "../core/write.js";
import type { WritePlan } from "../core/write-plan.js";
import { destinations } from "../intake/destination.js";
import type { Imported, ImportOptions } from "../intake/imported.js";
import { purgedTexts } from "../intake/purged.js";
import { type ArchivePlan, planArchive } from "./archive-plan.js";

type Lines = ReturnType<typeof readArchive>;

/** A file that `export --all` wrote, read and checked. */
export interface Archive {
  path: string;
  lines: Lines;
}

/** Sets the files that `export --all` wrote apart from the others, which have no ids to keep. */
export function takeArchives(
  files: readonly SourceFile[],
  from: Format | undefined,
): { archives: Archive[]; others: SourceFile[] } {
  const found = new Set((from ?? "jsonl") === "jsonl" ? files.filter(({ bytes }) => isArchive(bytes)) : []);
  return {
    archives: Array.from(found, ({ path, bytes }) => ({ path, lines: readArchive(bytes) })),
    others: files.filter((file) => !found.has(file)),
  };
}

/** Imports it in one commit, and adds what happened to `result`. A personal store's export stays personal. */
export async function importArchive(
  session: Session,
  { path, lines }: Archive,
  { share = false, dryRun }: ImportOptions,
  result: Imported,
): Promise<void> {
  const personal = !share && lines.some((line) => line.personal);
  const [destinationOf, isPurged] = await Promise.all([destinations(session, share), purgedTexts(session)]);
  const { location } = destinationOf({ path, key: null, draft: { body: "" }, personal });
  const records = lines.flatMap(({ line, record }): Archived[] => {
    if (record.type === "card" || (record.type === "memory" && isAllPrivate(record.draft.body))) return [];
    if (record.at <= session.environment.now() + CLOCK_SKEW) return [record];
    // A store may hold such a file, written by hand, and one must not make its whole backup useless.
    result.skipped.push({ path: masked(path), line, reason: `Its date, ${iso(record.at)}, is in the future.` });
    return [];
  });
  const planFor = ({ snapshot }: { snapshot: Snapshot }): ArchivePlan & WritePlan => {
    const plan = planArchive(snapshot, records, isPurged, session.environment.now());
    const files = [...plan.out.files, ...newCards(session, location, { path, lines }, result)];
    return { ...plan, files, message: `Import ${counted(files.length, "record")} of an export` };
  };
  const { plan, queued } = dryRun
    ? { plan: planFor({ snapshot: await currentSnapshot(location) }), queued: false }
    : await write(location, planFor);
  if (queued) result.status = "queued";
  if (!result.formats.includes("jsonl")) result.formats.push("jsonl");
  result.added += plan.added.length;
  result.closed += plan.added.filter(({ closed }) => closed).length;
  result.duplicates += plan.duplicates;
  result.forgotten += plan.forgotten;
  for (const { id, title, closed } of plan.added)
    result.memories.push({ id: dryRun ? null : id, title, scope: location.scope, outcome: "added", closed });
  const others = plan.files.length - plan.added.length;
  if (others) session.environment.note(`With ${counted(others, "other record")}: closings, readings and the like.`);
}

function newCards(
  session: Session,
  location: StoreLocation,
  { path, lines }: Archive,
  { skipped }: Imported,
): WritePlan["files"] {
  const standing = new Map(cards({ ...session, locations: [location] }).map(({ name, text }) => [name, text]));
  return lines.flatMap(({ line, record }) => {
    if (record.type !== "card" || standing.get(record.name) === record.text) return [];
    if (standing.has(record.name) || statOf(join(location.root, record.name))) {
      skipped.push({ path: masked(path), line, reason: `The store has a ${record.name} of its own, which stays.` });
      return [];
    }
    standing.set(record.name, record.text);
    return [{ path: record.name, text: `${record.text}\n` }];
  });
}

/** What importing the lines of `export --all` writes. A link counts only between records that the file itself holds. */
import { type Archived, type ArchivedMemory, safeRecord, safeText } from "../../model/format/archive.js";
import { markerPath, tombstoneName } from "../../model/format/paths.js";
import { keepingText, markerText, tombstoneText } from "../../model/format/write.js";
import { completeDraft } from "../../model/record/draft.js";
import { shortId } from "../../model/record/names.js";
import type { Keeping, Marker, Reading, Tombstone } from "../../model/record/records.js";
import { hasExpired } from "../../model/time/expiry.js";
import { type DatedLink, Timeline } from "../../model/time/timeline.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { type Entry, isMemory } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { NewFiles } from "../core/new-files.js";
import type { IsPurged } from "../intake/purged.js";
import { DuplicateFinder } from "../memories/duplicates.js";
import { memoryLine, otherRecords } from "./lines.js";

type Claim = ArchivedMemory | Reading;

export interface ArchivePlan {
  out: NewFiles;
  added: { id: string; title: string; closed: boolean }[];
  duplicates: number;
  forgotten: number;
}

interface Sorted extends Pick<ArchivePlan, "duplicates" | "forgotten"> {
  /** For each id in the file that a link may name, its id in the store. */
  own: Map<string, string>;
  fresh: Claim[];
}

function saying(claim: Claim): string {
  return claim.type === "memory" ? safeText(claim.draft.body).trim() : `${claim.habit} ${claim.value} ${claim.at}`;
}

function storedSaying(entry: Entry): string {
  return isMemory(entry) ? safeText(memoryLine(entry).body).trim() : saying(safeRecord(entry.record as Reading));
}

function sortClaims(snapshot: Snapshot, claims: readonly Claim[], isPurged: IsPurged): Sorted {
  const sorted: Sorted = { own: new Map(), fresh: [], duplicates: 0, forgotten: 0 };
  const finder = new DuplicateFinder(snapshot);
  const idFor = (claim: Claim): string => {
    const holder = snapshot.get(claim.id);
    const isAnothers = holder && holder.created !== claim.at && storedSaying(holder) !== saying(claim);
    // Derived, so that a second import finds it again.
    return isAnothers ? sha1Hex(`${claim.id} ${claim.at} ${saying(claim)}`).slice(0, 12) : claim.id;
  };
  const byId = new Map(claims.map((claim) => [idFor(claim), claim]));
  for (const [id, claim] of byId) {
    const stored = snapshot.get(id);
    const draft = claim.type === "memory" ? completeDraft(claim.draft) : null;
    const original = draft && finder.originalsOf(draft).findLast((entry) => !byId.has(entry.id));
    if (stored) {
      sorted.duplicates++;
      // One that was edited since is no longer the file's to close.
      if (storedSaying(stored) === saying(claim)) sorted.own.set(claim.id, id);
    } else if (snapshot.timeline.purges.has(id) || (draft && isPurged(draft))) sorted.forgotten++;
    else if (original) sorted[original.live ? "duplicates" : "forgotten"]++;
    else {
      sorted.own.set(claim.id, id);
      sorted.fresh.push({ ...claim, id });
    }
  }
  return sorted;
}

/** The record with the store's ids, or null when it speaks of a memory that is not the file's own. */
function relinked(record: Tombstone | Keeping | Marker, own: ReadonlyMap<string, string>): typeof record | null {
  const all = (ids: readonly string[]): string[] => ids.flatMap((id) => own.get(id) ?? []);
  if (record.type === "keeping")
    return record.keeps.every((id) => own.has(id)) ? { ...record, keeps: all(record.keeps) } : null;
  if (record.type === "purge") return { ...record, replaced: all(record.replaced), spares: all(record.spares) };
  const [closes, by] = [own.get(record.closes), record.by && own.get(record.by)];
  return closes && by !== undefined ? { ...record, closes, by } : null;
}

export function planArchive(
  snapshot: Snapshot,
  records: readonly Archived[],
  isPurged: IsPurged,
  now: number,
): ArchivePlan {
  const claims = records.filter((record) => record.type === "memory" || record.type === "reading");
  const { own, fresh, ...counts } = sortClaims(snapshot, claims, isPurged);
  const arriving = new Set(fresh.map(({ id }) => id));
  const exists = (id: string): boolean => arriving.has(id) || snapshot.get(id) !== undefined;
  // The next pull or push would erase whatever a marker names.
  const markers = records.filter((record) => record.type === "purge").filter(({ purges }) => !exists(purges));
  for (const { purges } of markers) own.set(purges, purges);

  const out = new NewFiles(snapshot);
  const links: DatedLink[] = [];
  const titles = new Map<string, string>();
  for (const claim of fresh) {
    if (claim.type === "reading") {
      out.reading(claim);
      continue;
    }
    const { id, at, cites } = claim;
    const draft = completeDraft(claim.draft);
    const supersedes = claim.supersedes.flatMap((old) => own.get(old) ?? []);
    out.memory({ ...draft, id, created: at, cites, supersedes, restores: own.get(claim.restores ?? "") ?? null });
    links.push({ id, at, link: { supersedes } });
    titles.set(id, draft.title);
  }

  const taken = new Set(otherRecords(snapshot).map(({ id }) => id));
  const titleOf = (id: string): string => titles.get(id) ?? id;
  const notes = records.filter((record) => record.type === "tombstone" || record.type === "keeping");
  for (const given of [...notes, ...markers]) {
    const record = taken.has(given.id) || exists(given.id) ? null : relinked(given, own);
    if (!record) continue;
    const { id, at } = record;
    taken.add(id);
    if (record.type === "purge") out.files.push({ path: markerPath(record), text: markerText(record) });
    else if (record.type === "keeping") {
      const path = out.placer.place("memory/kept", `${shortId(record.keeps[0])}-${id}.md`, id);
      out.files.push({ path, text: keepingText(record, record.keeps.map(titleOf)) });
    } else {
      const path = out.placer.place("memory/tombstones", tombstoneName(record), id);
      out.files.push({ path, text: tombstoneText(record, titleOf(record.closes)) });
      links.push({ id, at, link: record });
    }
  }

  // What was archived, or replaced by a memory that did not come along, must not come back to life.
  const timeline = new Timeline(links, exists);
  const memories = fresh.filter((claim) => claim.type === "memory");
  for (const { id, at, draft, closed } of memories) {
    if (closed && !timeline.closing(id) && !hasExpired(draft, now))
      out.tombstone(id, Math.max(closed.at ?? at, at), { why: safeText(closed.why) });
  }
  return { out, ...counts, added: memories.map(({ id, closed }) => ({ id, title: titleOf(id), closed: !!closed })) };
}

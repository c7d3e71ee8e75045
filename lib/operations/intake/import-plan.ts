import { withAddedCues } from "../../model/importers/rules/rule-source.js";
import { memoryName } from "../../model/importers/source.js";
import { addTo } from "../../model/lists.js";
import { repeats } from "../../model/record/own-title.js";
import { textHash } from "../../model/text/same-text.js";
import { hasExpired } from "../../model/time/expiry.js";
import { byAge, isMemory, type MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { newId } from "../../storage/write/naming.js";
import { NewFiles } from "../core/new-files.js";
import { stampAfter } from "../memories/closing.js";
import { DuplicateFinder } from "../memories/duplicates.js";
import type { Arriving, Outcome, Planned } from "./arriving.js";
import { closeDeparted } from "./departed-entries.js";
import { type FileState, planRules } from "./rules-plan.js";
import { BY_SOURCE, closedByImport } from "./source-closing.js";

export const IMPORTED = "import:";
/** The `why` of a memory that arrives closed by its own expiry. */
export const EXPIRED = "expired";

/** The latest memory from each origin. */
function importedBefore(snapshot: Snapshot): Map<string, MemoryEntry> {
  const latest = new Map<string, MemoryEntry>();
  for (const entry of snapshot.entries().filter(isMemory).sort(byAge)) {
    const { source } = entry.record;
    if (source?.startsWith(IMPORTED)) latest.set(source.slice(0, source.lastIndexOf("@")), entry);
  }
  return latest;
}

/** What importing these would write. Nothing closes but what the source itself has changed or closed. */
export function planImport(
  snapshot: Snapshot,
  all: readonly Arriving[],
  now: number,
  stateOf: FileState | null = null,
): { out: NewFiles; planned: Planned[]; closed: number } {
  const items = all.filter(({ isRule }) => !isRule);
  const out = new NewFiles(snapshot);
  const stored = new DuplicateFinder(snapshot);
  const earlier = items.some(({ origin }) => origin) ? importedBefore(snapshot) : new Map<string, MemoryEntry>();
  const written = new Map<number, Planned[]>();
  let clock = now;

  const planned = items.map((item): Planned => {
    const { draft, origin } = item;
    const existing = ({ id, created, live }: Pick<Planned, "id" | "created" | "live">, outcome: Outcome): Planned => ({
      item,
      outcome,
      id,
      created,
      live,
    });
    // The source is compared, not the text, so that an edit made in the store is not taken for one at the source.
    const previous = origin ? earlier.get(origin) : undefined;
    // A record can be reopened by a change in another file, such as its successor's.
    const isReopened = previous !== undefined && !item.closed && closedByImport(previous);
    if (previous && previous.record.source === draft.source && !isReopened)
      return existing(previous, previous.live || item.closed ? "duplicate" : "forgotten");
    const ranOut = previous && snapshot.timeline.closing(previous.id)?.reason === "expired";
    if (previous && !previous.live && !ranOut && !closedByImport(previous)) return existing(previous, "forgotten");
    const hash = textHash(draft.body);
    if (!previous) {
      // A claim that was closed and later said again is two memories.
      const duplicate = written.get(hash)?.find((other) => repeats(draft, other.item.draft) && !other.item.closed);
      if (duplicate && !item.closed) return existing(duplicate, "duplicate");
      const original = stored.originalsOf(draft).at(-1);
      if (original) return existing(original, original.live || item.closed ? "duplicate" : "forgotten");
    }
    const created = previous ? stampAfter(now, [previous]) : (draft.created ?? clock++);
    const added: Planned = { item, outcome: previous ? "updated" : "added", id: newId(), created, live: true };
    // Only rules and mulch bring cues of their own, so most that the earlier memory has were added in the store.
    const cues =
      previous && withAddedCues(draft, { ...previous.record, ...(draft.applies?.length && { applies: [] }) });
    out.memory({ ...draft, ...cues, id: added.id, created, supersedes: previous?.live ? [previous.id] : [] });
    addTo(written, hash, added);
    return added;
  });

  const byPath = new Map(planned.map((entry) => [memoryName(entry.item.path, entry.item.key), entry]));
  // A closed line of JSONL has no identity, so it may close only the memory that it adds.
  const closed = planned.filter(
    ({ item, live, outcome, id }) =>
      item.closed && live && (outcome !== "duplicate" || (item.origin !== null && isFrom(snapshot, id, item.origin))),
  );
  for (const { item, id, created } of closed) {
    const { why, by, at } = item.closed as NonNullable<Arriving["closed"]>;
    if (why === EXPIRED && hasExpired(item.draft, now)) continue;
    const successor = byPath.get(by ?? "");
    const cause = successor && successor.id !== id ? { by: successor.id, why } : { why };
    out.tombstone(id, Math.max(at ?? successor?.created ?? created, created + 1), {
      ...cause,
      why: item.origin ? `${BY_SOURCE}${why}` : why,
    });
  }
  const departed = closeDeparted(planned, earlier, now, out);
  if (!stateOf) return { out, planned, closed: closed.length + departed };
  const rules = planRules(
    snapshot,
    all.filter(({ isRule }) => isRule),
    stateOf,
    now,
    out,
  );
  return { out, planned: [...planned, ...rules.planned], closed: closed.length + departed + rules.deleted };
}

/** A memory that a person restored, or wrote in the same words, is not the source's to close. */
function isFrom(snapshot: Snapshot, id: string, origin: string): boolean {
  const entry = snapshot.get(id);
  return (
    entry !== undefined &&
    isMemory(entry) &&
    !entry.record.restores &&
    (entry.record.source?.startsWith(`${origin}@`) ?? false)
  );
}

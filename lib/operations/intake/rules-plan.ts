import { covers } from "../../model/cues/overlap.js";
import { pairVersions } from "../../model/importers/rules/pairing.js";
import { importedFrom, withAddedCues } from "../../model/importers/rules/rule-source.js";
import { isRulesFile } from "../../model/importers/rules/rules-files.js";
import { addTo } from "../../model/lists.js";
import type { CompleteDraft } from "../../model/record/draft.js";
import { textKey } from "../../model/text/same-text.js";
import { byAge, isMemory, type MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { newId } from "../../storage/write/naming.js";
import type { NewFiles } from "../core/new-files.js";
import { stampAfter } from "../memories/closing.js";
import { DuplicateFinder } from "../memories/duplicates.js";
import type { Arriving, Planned } from "./arriving.js";
import { BY_SOURCE, closedByImport } from "./source-closing.js";

/** What an import knows of the rules file that sources call by this name: all its rules, that it is gone, or nothing. */
export type FileState = (file: string) => "read" | "gone" | null;

/** A rule that someone closed here stays closed through a change that leaves it this much alike. */
const STILL_THE_SAME = 0.85;

type Said = Pick<CompleteDraft, "body" | "applies" | "pinned" | "place">;

function says(known: Said, rule: Said): boolean {
  return (
    textKey(known.body) === textKey(rule.body) &&
    known.place === rule.place &&
    covers(known.applies, rule.applies) &&
    (!rule.pinned || !!known.pinned)
  );
}

function fileOf(source: string | null | undefined): string {
  return importedFrom(source)?.file ?? "";
}

/** Adds to `out` what makes the store follow the rules files, and counts the rules that close as deleted. */
export function planRules(
  snapshot: Snapshot,
  items: readonly Arriving[],
  stateOf: FileState,
  now: number,
  out: NewFiles,
): { planned: Planned[]; deleted: number } {
  const imported = snapshot
    .entries()
    .filter(isMemory)
    .filter(({ record }) => importedFrom(record.source))
    .sort(byAge);
  const replaced = new Set(imported.flatMap(({ record }) => [...record.supersedes, record.restores]));
  const isOutdated = (entry: MemoryEntry): boolean => !entry.live && (replaced.has(entry.id) || closedByImport(entry));
  const bySource = new Map<string | null | undefined, MemoryEntry>();
  /** Files that were once imported as one memory. */
  const wholes = new Map<string, MemoryEntry>();
  for (const entry of imported.filter((entry) => !isOutdated(entry))) {
    const { source } = entry.record;
    const [file, state] = [fileOf(source), stateOf(fileOf(source))];
    if (state && importedFrom(source)?.text) bySource.set(source, entry);
    else if (state === "read" || (state && isRulesFile(file))) wholes.set(file, entry);
  }
  const arriving = new Set<string | null | undefined>(items.map(({ draft }) => draft.source));
  const left = new Set([...bySource].filter(([source]) => !arriving.has(source)).map(([, entry]) => entry));
  const leaving = new Set([...left, ...wholes.values()].map(({ id }) => id));

  const stored = new DuplicateFinder(snapshot);
  const written = new Map<string, Planned[]>();
  const fresh: Planned[] = [];
  const planned = items.map((item): Planned => {
    const { draft } = item;
    const twin = written.get(textKey(draft.body))?.find((other) => says(other.item.draft, draft));
    const whole = wholes.get(fileOf(draft.source));
    const known =
      bySource.get(draft.source) ??
      stored
        .originalsOf(draft)
        .findLast((entry) => !leaving.has(entry.id) && !isOutdated(entry) && says(entry.record, draft)) ??
      (whole?.live === false ? whole : undefined);
    if (known)
      return {
        item,
        outcome: known.live ? "duplicate" : "forgotten",
        id: known.id,
        created: known.created,
        live: known.live,
      };
    if (twin) return { ...twin, item, outcome: "duplicate" };
    const added: Planned = { item, outcome: "added", id: newId(), created: draft.created ?? now, live: true };
    addTo(written, textKey(draft.body), added);
    fresh.push(added);
    return added;
  });

  const earlier = [...left];
  const pairs = pairVersions(
    earlier.map(({ record }) => record.body),
    fresh.map(({ item }) => item.draft.body),
  );
  const versions = new Map(
    pairs
      .filter(({ from, to, likeness }) => {
        const isSameFile = fileOf(earlier[from].record.source) === fileOf(fresh[to].item.draft.source);
        return (earlier[from].live && isSameFile) || likeness >= STILL_THE_SAME;
      })
      .map(({ from, to }) => [fresh[to], earlier[from]]),
  );
  const followed = new Set([...bySource.keys()].map(fileOf));
  for (const entry of fresh) {
    const { draft } = entry.item;
    const [file, version] = [fileOf(draft.source), versions.get(entry)];
    if (version) left.delete(version);
    if (version && !version.live) {
      Object.assign(entry, { outcome: "forgotten", id: version.id, live: false });
      continue;
    }
    const whole = wholes.get(file);
    // Only the first part supersedes the whole: two successors of one memory would contest each other.
    const previous = version ?? (whole && leaving.delete(whole.id) ? whole : undefined);
    if (previous) entry.outcome = "updated";
    const heirOf = version ?? whole;
    entry.created = heirOf ? stampAfter(now, [heirOf]) : followed.has(file) ? now : entry.created;
    const cues = heirOf && withAddedCues(draft, heirOf.record);
    out.memory({ ...draft, ...cues, id: entry.id, created: entry.created, supersedes: previous ? [previous.id] : [] });
  }

  // What a person restored is not the source's to close.
  const deleted = [...left, ...wholes.values()].filter(
    ({ id, live, record }) => live && leaving.has(id) && !record.restores,
  );
  for (const entry of deleted)
    out.tombstone(entry.id, stampAfter(now, [entry]), {
      why: `${BY_SOURCE}no longer in ${fileOf(entry.record.source)}`,
    });
  return { planned, deleted: deleted.length };
}

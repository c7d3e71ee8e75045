import { addTo, cached } from "../model/lists.js";
import type { ReportData, ReportEntry } from "../model/report/data.js";
import type { Closing } from "../model/time/timeline.js";
import { isMemory, type Standing } from "./standing.js";

/** One thing that happened to a memory or a reading. */
export interface Change {
  event: Closing["reason"] | "added" | "edited" | "deleted" | "restored";
  at: number;
  /** What it happened to, in the version of that time. */
  old: ReportEntry;
  /** What took its place, if anything did. */
  next?: ReportEntry;
  author?: string;
  why?: string | null;
}

/** What does not depend on the day shown. */
interface Ledger {
  /** Each record's versions, in order. */
  versions: Map<string, ReportEntry[]>;
  /** Additions, edits and deletions, oldest first. */
  written: Change[];
  authors: Map<string, string | undefined>;
}

const ledgers = new WeakMap<ReportData, Ledger>();
const found = new WeakMap<Standing, Change[]>();

function ledgerOf({ entries, links }: ReportData): Ledger {
  const versions = new Map<string, ReportEntry[]>();
  for (const entry of entries) addTo(versions, entry.id, entry);
  const written: Change[] = [];
  for (const all of versions.values()) {
    all.sort((a, b) => (a.until ?? Number.POSITIVE_INFINITY) - (b.until ?? Number.POSITIVE_INFINITY));
    written.push({ event: "added", at: all[0].created, old: all[0], author: all[0].author });
    for (const [i, entry] of all.entries()) {
      if (entry.edited && all[i - 1].deleted) written.push({ event: "restored", ...entry.edited, old: entry });
      else if (entry.edited) written.push({ event: "edited", ...entry.edited, old: all[i - 1], next: entry });
      if (entry.deleted) written.push({ event: "deleted", ...entry.deleted, old: entry });
    }
  }
  const authors = new Map(links.map(({ id, author }) => [id, author]));
  return { versions, written: written.sort((a, b) => a.at - b.at), authors };
}

/** Every change up to the day shown, oldest first. A claim that two clones replaced differently has one for each. */
export function changesIn(standing: Standing): Change[] {
  return cached(found, standing, () => changesUntil(standing));
}

function changesUntil({ timeline, data, until }: Standing): Change[] {
  const { versions, written, authors } = cached(ledgers, data, () => ledgerOf(data));
  const versionAt = (id: string | null, time: number): ReportEntry | undefined => {
    const all = id === null ? undefined : versions.get(id);
    return all?.find((entry) => entry.until === undefined || time < entry.until) ?? all?.at(-1);
  };
  const steps = new Map<string, Change>();
  /** Memories whose arrival is told by the step that they made. */
  const arrived = new Set<string>();
  for (const [id, { reason, at, by, why, record }] of timeline.stated.toSorted(([, a], [, b]) => a.at - b.at)) {
    const [old, next] = [versionAt(id, at), versionAt(by, at)];
    const key = `${id} ${by ?? reason}`;
    if (!old || by === id) continue;
    const known = steps.get(key);
    if (known) {
      known.why ??= why;
      continue;
    }
    // Git knows who added a file, not who marked it as archived or gave it an expiry.
    const author = reason === "archived" || reason === "expired" ? undefined : authors.get(record);
    steps.set(key, { event: reason, at, old, next, author, why });
    if (record === by) arrived.add(by);
  }
  for (const [id, original] of timeline.restores) {
    const next = versions.get(id)?.[0];
    const old = next && versionAt(original, next.created);
    if (!next || !old || !isMemory(next)) continue;
    steps.set(id, { event: "restored", at: next.created, old, next, author: next.author });
    arrived.add(id);
  }
  return written
    .filter(({ event, at, old }) => at <= until && !(event === "added" && arrived.has(old.id)))
    .concat([...steps.values()])
    .sort((a, b) => a.at - b.at);
}

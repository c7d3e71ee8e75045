import { cached } from "../model/lists.js";
import type { Findable } from "../model/record/searchable.js";
import { type ReportData, type ReportEntry, spans } from "../model/report/data.js";
import { Timeline } from "../model/time/timeline.js";

export type MemoryEntry = ReportEntry<Extract<Findable, { type: "memory" }>>;
export type ReadingEntry = ReportEntry<Extract<Findable, { type: "reading" }>>;

export function isMemory(entry: ReportEntry): entry is MemoryEntry {
  return entry.record.type === "memory";
}

/** Oldest first; ties in time break by id. */
function byAge(a: ReportEntry, b: ReportEntry): number {
  return a.created - b.created || (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);
}

const inOrder = new WeakMap<ReportData, ReportEntry[]>();

/** The store as it stood: the records dated up to a time, in the version of that time, and which of them were live. */
export class Standing {
  readonly data: ReportData;
  /** The time from which ages and lateness are counted. */
  readonly now: number;
  /** Infinity for the store as the report found it. */
  readonly until: number;
  readonly isPast: boolean;
  /** Oldest first. A memory that is left out has a stand-in here, and a reading none. */
  readonly entries: ReportEntry[];
  readonly timeline: Timeline;
  /** How many of the memories that were live, and of the readings that stood, are left out. */
  readonly leftOut: number;
  readonly #byId = new Map<string, ReportEntry>();

  /** With no `until`, every record counts whatever its date, as in any current read. */
  constructor(data: ReportData, until = Number.POSITIVE_INFINITY) {
    this.data = data;
    this.until = until;
    this.isPast = Number.isFinite(until);
    this.now = this.isPast ? until : data.generated;
    const held = cached(inOrder, data, () => data.entries.toSorted(byAge)).filter(
      (entry) => entry.created <= until && spans(entry, until),
    );
    for (const entry of held) this.#byId.set(entry.id, entry);
    const links = data.links
      .filter((link) => link.at <= until && spans(link, until))
      .map((link) =>
        link.archivedAt !== undefined && link.archivedAt > until ? { ...link, archivedAt: undefined } : link,
      );
    this.timeline = new Timeline(links, (id) => this.#byId.has(id), this.now);
    this.entries = held.filter((entry) => !entry.leftOut || isMemory(entry));
    this.leftOut = held.filter((entry) => {
      const closing = entry.leftOut && this.timeline.closing(entry.id);
      return entry.leftOut && (!closing || (!isMemory(entry) && closing.reason === "superseded"));
    }).length;
  }

  memory(id: string | null): MemoryEntry | undefined {
    const entry = id === null ? undefined : this.#byId.get(id);
    return entry && isMemory(entry) ? entry : undefined;
  }

  isLive(id: string): boolean {
    return this.#byId.has(id) && !this.timeline.closing(id);
  }

  /** Each habit's readings that stood, oldest first. */
  habits(): ReadingEntry[][] {
    return [...this.timeline.habits.values()]
      .map((series) => series.map(({ id }) => this.#byId.get(id) as ReadingEntry).filter(({ leftOut }) => !leftOut))
      .filter((series) => series.length);
  }
}

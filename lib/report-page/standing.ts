import type { Findable } from "../model/record/searchable.js";
import type { ReportData, ReportEntry } from "../model/report/data.js";
import { Timeline } from "../model/time/timeline.js";

export type MemoryEntry = ReportEntry<Extract<Findable, { type: "memory" }>>;
export type ReadingEntry = ReportEntry<Extract<Findable, { type: "reading" }>>;

export function isMemory(entry: ReportEntry): entry is MemoryEntry {
  return entry.record.type === "memory";
}

/** The store as it stood: the records dated up to a time, and which of them were live. */
export class Standing {
  readonly data: ReportData;
  /** The time from which ages and lateness are counted. */
  readonly now: number;
  readonly isPast: boolean;
  /** Oldest first. */
  readonly entries: ReportEntry[];
  readonly timeline: Timeline;
  readonly #byId: Map<string, ReportEntry>;

  /** With no `until`, every record counts whatever its date, as in any current read. */
  constructor(data: ReportData, until = Number.POSITIVE_INFINITY) {
    this.data = data;
    this.isPast = Number.isFinite(until);
    this.now = this.isPast ? until : data.generated;
    this.entries = data.entries.filter(({ created }) => created <= until);
    this.#byId = new Map(this.entries.map((entry) => [entry.id, entry]));
    const links = data.links
      .filter(({ at }) => at <= until)
      .map((link) =>
        link.archivedAt !== undefined && link.archivedAt > until ? { ...link, archivedAt: undefined } : link,
      );
    this.timeline = new Timeline(links, (id) => this.#byId.has(id), this.now);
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
    return [...this.timeline.habits.values()].map((series) =>
      series.map(({ id }) => this.#byId.get(id) as ReadingEntry),
    );
  }
}

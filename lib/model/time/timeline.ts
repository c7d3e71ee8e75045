import { addTo } from "../lists.js";
import type { MemoryRecord, Reading, Tombstone } from "../record/records.js";
import { Contests } from "./contests.js";
import { components, reach } from "./graph.js";

/** What a record says about the life of others, or about its own. */
export interface Link {
  supersedes?: string[];
  restores?: string;
  archived?: true;
  cites?: true;
  habit?: string;
  closes?: string;
  reason?: Tombstone["reason"];
  by?: string | null;
  why?: string | null;
}

export interface DatedLink {
  id: string;
  at: number;
  link: Link;
  archivedAt?: number;
}

/** The end of a memory's window. */
export interface Closing {
  at: number;
  reason: "superseded" | "forgotten" | "archived";
  by: string | null;
  why: string | null;
  /** The id of the record that says so. */
  record: string;
}

export function linkOf(record: MemoryRecord | Tombstone | Reading): Link | null {
  if (record.type === "reading") return { habit: record.habit };
  if (record.type === "tombstone")
    return { closes: record.closes, reason: record.reason, by: record.by, why: record.why };
  const link: Link = {};
  if (record.supersedes.length) link.supersedes = record.supersedes;
  if (record.restores) link.restores = record.restores;
  if (record.cites.length) link.cites = true;
  if (record.archived) link.archived = true;
  return Object.keys(link).length ? link : null;
}

/** Which records are closed, by what and since when. Links decide, never the clock. */
export class Timeline {
  /** Each habit's readings that stand, oldest first, under the name as the first of them spells it. */
  readonly habits: Map<string, DatedLink[]> = new Map();
  /** For each restored memory, the one whose text it brought back. */
  readonly restores: Map<string, string> = new Map();
  /** The memories that cite code. */
  readonly citing: string[] = [];
  /** All that records say is closed, where `closing` gives only the word that counts. */
  readonly stated: [closed: string, closing: Closing][] = [];
  readonly #closings = new Map<string, Closing>();
  readonly #successors = new Map<string, string[]>();
  readonly #circular = new Set<string>();
  readonly #components: ReadonlyMap<string, string>;
  #neighbours: Map<string, string[]> | undefined;
  #contests: Contests | undefined;

  constructor(links: readonly DatedLink[], exists: (id: string) => boolean) {
    const closings = this.stated;
    for (const { id, at, link, archivedAt } of links) {
      for (const old of link.supersedes ?? [])
        closings.push([old, { at, reason: "superseded", by: id, why: null, record: id }]);
      if (archivedAt !== undefined)
        closings.push([id, { at: archivedAt, reason: "archived", by: null, why: null, record: id }]);
      if (link.cites) this.citing.push(id);
      if (link.restores) this.restores.set(id, link.restores);
      // A reviewer who deletes the successor gets the old claim back.
      if (link.closes && (!link.by || exists(link.by))) {
        closings.push([
          link.closes,
          { at, reason: link.reason ?? "forgotten", by: link.by ?? null, why: link.why ?? null, record: id },
        ]);
      }
    }
    for (const [id, { by }] of closings) if (by && by !== id) addTo(this.#successors, id, by);
    this.#components = components(this.#successors);
    for (const [id, closing] of closings) {
      if (closing.by === id) continue;
      // Two clones that each replace one claim by the other disagree; closing both would hide that.
      if (closing.by && this.#components.get(closing.by) === this.#components.get(id)) this.#circular.add(id);
      else this.#close(id, closing);
    }
    this.#orderReadings(links);
  }

  #close(id: string, closing: Closing): void {
    const known = this.#closings.get(id);
    if (!known || closing.at < known.at || (closing.at === known.at && closing.record < known.record)) {
      this.#closings.set(id, closing);
    }
  }

  #orderReadings(links: readonly DatedLink[]): void {
    const readings = new Map(links.filter(({ link }) => link.habit).map((reading) => [reading.id, reading]));
    // Two clones, or a person, may spell one habit's name in different cases.
    const byName = new Map<string | undefined, DatedLink[]>();
    for (const reading of readings.values()) {
      if (!this.#closings.has(reading.id)) addTo(byName, reading.link.habit?.toLowerCase(), reading);
    }
    for (const series of byName.values()) {
      series.sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
      this.habits.set(series[0].link.habit as string, series);
      for (let i = 1; i < series.length; i++) {
        const { id, at } = series[i];
        this.#close(series[i - 1].id, { at, reason: "superseded", by: id, why: null, record: id });
      }
    }
  }

  /** The earliest closing of a memory or reading; null while it is live. */
  closing(id: string): Closing | null {
    return this.#closings.get(id) ?? null;
  }

  closed(): ReadonlyMap<string, Closing> {
    return this.#closings;
  }

  /** This memory and all that are tied to it by replacing or restoring, in either direction. */
  chain(id: string): Set<string> {
    if (!this.#neighbours) {
      this.#neighbours = new Map();
      const replacements = [...this.#successors].flatMap(([old, successors]) => successors.map((by) => [old, by]));
      for (const [a, b] of [...replacements, ...this.restores]) {
        addTo(this.#neighbours, a, b);
        addTo(this.#neighbours, b, a);
      }
    }
    return reach(this.#neighbours, [id]);
  }

  /** Every memory that replaces one of these, by any chain. */
  descendants(ids: readonly string[]): Set<string> {
    return reach(
      this.#successors,
      ids.flatMap((id) => this.#successors.get(id) ?? []),
    );
  }

  /** Live memories are rivals when they descend from one ancestor. */
  contests(): Contests {
    if (this.#contests) return this.#contests;
    const contests: string[][] = [];
    // Ancestors come first, and a fork below another has no rivals to add.
    const covered = new Set<string>();
    for (const id of this.#components.keys()) {
      const isFork = this.#successors.get(id)?.some((by, _, [first]) => by !== first);
      if (covered.has(id) || !(isFork || this.#circular.has(id))) continue;
      const descendants = [...this.descendants([id])];
      for (const descendant of descendants) covered.add(descendant);
      const heads = descendants.filter((head) => !this.#closings.has(head));
      if (heads.length > 1) contests.push(heads.sort());
    }
    this.#contests = new Contests(contests);
    return this.#contests;
  }
}

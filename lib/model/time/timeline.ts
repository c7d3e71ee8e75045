import { addTo } from "../lists.js";
import type { Keeping, Marker, MemoryRecord, Reading, Tombstone } from "../record/records.js";
import { Contests } from "./contests.js";
import { storedExpiry } from "./expiry.js";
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
  overrules?: string[];
  keeps?: string[];
  expires?: number;
  purge?: Marker;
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
  reason: "superseded" | "forgotten" | "archived" | "expired";
  by: string | null;
  why: string | null;
  /** The id of the record that says so. */
  record: string;
}

export function linkOf(record: MemoryRecord | Tombstone | Keeping | Reading | Marker): Link | null {
  if (record.type === "purge") return { purge: record };
  if (record.type === "reading") return { habit: record.habit };
  if (record.type === "keeping") return { keeps: record.keeps };
  if (record.type === "tombstone") {
    const { closes, reason, by, why, overrules } = record;
    return { closes, reason, by, why, ...(overrules && { overrules }) };
  }
  const link: Link = {};
  const expires = record.expires ? storedExpiry(record.expires) : null;
  if (expires !== null) link.expires = expires;
  if (record.supersedes.length) link.supersedes = record.supersedes;
  if (record.restores) link.restores = record.restores;
  if (record.cites.length) link.cites = true;
  if (record.archived) link.archived = true;
  return Object.keys(link).length ? link : null;
}

/** Which records are closed, by what and since when. Links decide; the clock ends only what has an expiry. */
export class Timeline {
  /** Each habit's readings that stand, oldest first, under the name as the first of them spells it. */
  readonly habits: Map<string, DatedLink[]> = new Map();
  /** For each restored memory, the one whose text it brought back. */
  readonly restores: Map<string, string> = new Map();
  /** The memories that cite code. */
  readonly citing: string[] = [];
  /** All that records say is closed, where `closing` gives only the word that counts. */
  readonly stated: [closed: string, closing: Closing][] = [];
  /** The records that say what is still true. */
  readonly keepings: DatedLink[] = [];
  /** The first marker of each erased record, by that record's id. */
  readonly purges: Map<string, Marker> = new Map();
  readonly #keptWith = new Map<string, (readonly string[])[]>();
  readonly #keptAt = new Map<string, number>();
  readonly #closings = new Map<string, Closing>();
  readonly #successors = new Map<string, string[]>();
  readonly #circular = new Map<string, Closing[]>();
  readonly #components: ReadonlyMap<string, string>;
  #neighbours: Map<string, string[]> | undefined;
  #contests: Contests | undefined;
  /** The last expiry that has passed, and the next. */
  #since = Number.NEGATIVE_INFINITY;
  #until = Number.POSITIVE_INFINITY;

  /** Without `now`, nothing has expired. */
  constructor(links: readonly DatedLink[], exists: (id: string) => boolean, now: number = Number.NEGATIVE_INFINITY) {
    const closings = this.stated;
    const overruled = new Set<string>();
    for (const dated of links) {
      const { id, at, link, archivedAt } = dated;
      if (link.purge && at < (this.purges.get(link.purge.purges)?.at ?? Number.POSITIVE_INFINITY))
        this.purges.set(link.purge.purges, link.purge);
      if (link.keeps) this.#keep(dated, link.keeps);
      if (link.expires !== undefined && link.expires <= now) {
        closings.push([id, { at: Math.max(at, link.expires), reason: "expired", by: null, why: null, record: id }]);
        this.#since = Math.max(this.#since, link.expires);
      } else if (link.expires !== undefined) this.#until = Math.min(this.#until, link.expires);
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
        for (const record of link.overrules ?? []) overruled.add(record + link.closes).add(record + link.by);
      }
    }
    const standing = overruled.size ? closings.filter(([id, { record }]) => !overruled.has(record + id)) : closings;
    for (const [id, { by }] of standing) if (by && by !== id) addTo(this.#successors, id, by);
    this.#components = components(this.#successors);
    for (const [id, closing] of standing) {
      if (closing.by === id) continue;
      // Two clones that each replace one claim by the other disagree; closing both would hide that.
      if (closing.by && this.#components.get(closing.by) === this.#components.get(id))
        addTo(this.#circular, id, closing);
      else this.#close(id, closing);
    }
    this.#orderReadings(links);
  }

  /** Whether the same records have expired at another time. */
  holdsAt(now: number): boolean {
    return this.#since <= now && now < this.#until;
  }

  #keep(keeping: DatedLink, ids: readonly string[]): void {
    this.keepings.push(keeping);
    if (ids.length === 1) this.#keptAt.set(ids[0], Math.max(keeping.at, this.#keptAt.get(ids[0]) ?? keeping.at));
    else for (const id of ids) addTo(this.#keptWith, id, ids);
  }

  /** Whether someone has said that these two are true together. */
  areKept(a: string, b: string): boolean {
    return a !== b && !!this.#keptWith.get(a)?.some((ids) => ids.includes(b));
  }

  /** When a memory was last said, by itself, to be still true; null if it never was. */
  keptAt(id: string): number | null {
    return this.#keptAt.get(id) ?? null;
  }

  /** The closings of these two that hold them in one circle of replacements; none if they are not in one. */
  circle(a: string, b: string): Closing[] {
    if (this.#components.get(a) !== this.#components.get(b)) return [];
    return [a, b].flatMap((id) => this.#circular.get(id) ?? []);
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

  /** Live memories are rivals when they descend from one ancestor, until they are kept together. */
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
    this.#contests = new Contests(contests, this.#keptWith);
    return this.#contests;
  }
}

import { sep } from "node:path";
import { type Labels, labelsOf } from "../../model/record/fields.js";
import { maskedPath, maskedText } from "../../model/record/masked-text.js";
import type { Primitive, Reading } from "../../model/record/records.js";
import { readingSentence } from "../../model/record/searchable.js";
import { maskCredentials } from "../../model/text/credentials.js";
import { iso } from "../../model/time/time.js";
import type { Closing } from "../../model/time/timeline.js";
import { FACT } from "../../storage/digest/segment.js";
import type { Scope } from "../../storage/location/store-location.js";
import type { Entry, MemoryEntry } from "../../storage/snapshot/entry.js";

export interface Closed {
  at: string;
  reason: Closing["reason"];
  /** The memory that replaced it. */
  by: string | null;
  why: string | null;
}

export interface Cited {
  path: string;
  from: number | null;
  to: number | null;
  /** Given where the memory was checked against the code. */
  state?: "unchanged" | "moved" | "changed" | "gone";
  /** Where moved lines are now. */
  now?: string;
}

export interface Rival {
  id: string;
  title: string;
  /** The start of its body, on one line. */
  text: string;
  created: string;
  branch?: string;
}

/** A memory as callers see it. Credentials in its text are masked. */
export interface Memory extends Labels {
  id: string;
  /** The file's name without its extension. */
  name: string;
  title: string;
  body: string;
  primitive: Primitive;
  created: string;
  supersedes: string[];
  path: string;
  scope: Scope;
  contested: boolean;
  closed: Closed | null;
  restores?: string;
  cites?: Cited[];
  /** Code that it cites has changed or gone. */
  stale?: boolean;
  /** The paths that it names or applies to, which were there when it was written and are gone. */
  missing?: { path: string /** Its new path, where git knows it. */; now?: string }[];
  /** Live memories that may say otherwise, newest first. Nobody has settled which is true. */
  rivals?: Rival[];
  value?: number;
  unit?: string | null;
}

export function masked<T extends string | null>(text: T): T {
  return (text && maskCredentials(text)) as T;
}

/** Of a path in the store. */
export function nameOf(path: string): string {
  const [start, dot] = [path.lastIndexOf("/") + 1, path.lastIndexOf(".")];
  return path.slice(start, dot > start ? dot : undefined);
}

function presentClosing({ at, reason, by, why }: Closing): Closed {
  return { at: iso(at), reason, by, why: masked(why) };
}

type Content = Omit<Memory, "id" | "name" | "created" | "path" | "scope" | "contested" | "closed">;

/** A memory's title and body, masked. */
export function shownText(entry: MemoryEntry): { title: string; body: string } {
  const { title, body } = entry.record;
  return entry.has(FACT.nothingToMask) ? { title, body } : maskedText({ title, body });
}

function memoryContent(entry: MemoryEntry): Content {
  const { record } = entry;
  const shown = entry.has(FACT.nothingToMask) ? undefined : masked;
  const { primitive, supersedes, cites, restores } = record;
  const content: Content = Object.assign(shownText(entry), { primitive }, labelsOf(record, shown), { supersedes });
  if (cites.length) content.cites = cites.map(({ path, from, to }) => ({ path: shown?.(path) ?? path, from, to }));
  if (restores) content.restores = restores;
  return content;
}

function readingContent(reading: Reading): Content {
  const sentence = masked(readingSentence(reading));
  const { source, value, unit } = reading;
  const fixed = {
    primitive: "learning",
    kind: "habit",
    confidence: 1,
    tags: [],
    supersedes: [],
  } satisfies Partial<Content>;
  return {
    title: sentence,
    body: sentence,
    ...fixed,
    source: masked(source),
    value: Number(value),
    unit: masked(unit),
  };
}

/** The one way out for stored text, so that nothing leaves unmasked. */
export function present(entry: Entry): Memory {
  const { id, record, snapshot } = entry;
  const closing = snapshot.timeline.closing(id);
  const path = entry.has(FACT.nothingToMask)
    ? entry.path
    : maskedPath(entry.path, record.type === "memory" ? record.title : record.habit);
  const content = record.type === "memory" ? memoryContent(entry as MemoryEntry) : readingContent(record);
  // Spreading objects of many shapes takes several times as long.
  return Object.assign({ id, name: nameOf(path) }, content, {
    created: iso(entry.created),
    path: `${snapshot.location.root}${sep}${path.replaceAll("/", sep)}`,
    scope: snapshot.location.scope,
    contested: snapshot.timeline.contests().has(id),
    closed: closing && presentClosing(closing),
  });
}

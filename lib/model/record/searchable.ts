import type { Document } from "../search/postings.js";
import type { LabelKey } from "./fields.js";
import type { MemoryRecord, Reading, StoreRecord } from "./records.js";

/** As much of a memory or a reading as finding and filtering it takes. */
export type Findable =
  | Pick<MemoryRecord, "type" | "title" | "body" | "primitive" | LabelKey>
  | Pick<Reading, "type" | "habit" | "value" | "unit" | "every" | "source">;

export function withUnit({ value, unit }: Pick<Reading, "value" | "unit">): string {
  return unit ? `${value} ${unit}` : value;
}

/** A reading, said as a claim. */
export function readingSentence(reading: Pick<Reading, "habit" | "value" | "unit" | "source">): string {
  return `habit ${reading.habit} stands at ${withUnit(reading)}${reading.source ? ` (${reading.source})` : ""}.`;
}

function memoryDocument(memory: Pick<MemoryRecord, "title" | "body" | "tags"> & Partial<MemoryRecord>): Document {
  const { title, body, tags, when, commands = [], cites = [] } = memory;
  // Where the writer has said what a memory is for, the start of its body no longer has to stand in for that.
  const isExcerpt = when && body.startsWith(title.replace(/…$/, ""));
  const cited = cites.map(({ path }) => path.slice(path.lastIndexOf("/") + 1));
  return { title: isExcerpt ? "" : title, body, tags: [...tags, ...cited], when: [...(when ?? []), ...commands] };
}

/** The text by which a record is found; null for one that is never a hit. */
export function documentOf(record: Findable | StoreRecord | null): Document | null {
  if (record?.type === "memory") return memoryDocument(record);
  return record?.type === "reading" ? { title: record.habit, body: readingSentence(record), tags: [] } : null;
}

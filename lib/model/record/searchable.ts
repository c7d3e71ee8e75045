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

/** The text by which a record is found; null for one that is never a hit. */
export function documentOf(record: Findable | StoreRecord | null): Document | null {
  if (record?.type === "memory") {
    // A file that it cites finds it as a tag would.
    const cited = "cites" in record ? record.cites.map(({ path }) => path.slice(path.lastIndexOf("/") + 1)) : [];
    return cited.length ? { ...record, tags: [...record.tags, ...cited] } : record;
  }
  return record?.type === "reading" ? { title: record.habit, body: readingSentence(record), tags: [] } : null;
}

import type { Document } from "../search/postings.js";
import { maskCredentials } from "../text/credentials.js";
import type { LabelKey } from "./fields.js";
import { maskedText } from "./masked-text.js";
import type { MemoryRecord, Reading, StoreRecord } from "./records.js";

export type FindableMemory = Pick<MemoryRecord, "type" | "title" | "body" | "primitive" | LabelKey> & {
  cites?: readonly { path: string }[];
};

/** As much of a memory or a reading as finding and filtering it takes. */
export type Findable = FindableMemory | Pick<Reading, "type" | "habit" | "value" | "unit" | "every" | "source">;

export function withUnit({ value, unit }: Pick<Reading, "value" | "unit">): string {
  return unit ? `${value} ${unit}` : value;
}

/** A reading, said as a claim. */
export function readingSentence(reading: Pick<Reading, "habit" | "value" | "unit" | "source">): string {
  return `habit ${reading.habit} stands at ${withUnit(reading)}${reading.source ? ` (${reading.source})` : ""}.`;
}

function memoryDocument(memory: FindableMemory): Document {
  const { tags, when, commands = [], cites = [] } = memory;
  const { title, body } = maskedText(memory);
  // Where the writer has said what a memory is for, the start of its body no longer has to stand in for that.
  const isExcerpt = when && body.startsWith(title.replace(/…$/, ""));
  const cited = cites.map(({ path }) => path.slice(path.lastIndexOf("/") + 1));
  return {
    title: isExcerpt ? "" : title,
    body,
    tags: [...tags, ...cited].map(maskCredentials),
    when: [...(when ?? []), ...commands].map(maskCredentials),
  };
}

/** The text by which a record is found, less its credentials; null for one that is never a hit. */
export function documentOf(record: Findable | StoreRecord | null): Document | null {
  if (record?.type === "memory") return memoryDocument(record);
  if (record?.type !== "reading") return null;
  return { title: maskCredentials(record.habit), body: maskCredentials(readingSentence(record)), tags: [] };
}

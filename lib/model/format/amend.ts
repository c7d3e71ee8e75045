import { titleFrom } from "../record/draft.js";
import { isEmpty, LABEL_KEYS, type Labels } from "../record/fields.js";
import { ownTitle } from "../record/own-title.js";
import type { Citation, MemoryRecord } from "../record/records.js";
import { iso } from "../time/time.js";
import { FileLines } from "./file-lines.js";
import { TITLE_ORIGIN, titleOriginLines } from "./title-origin.js";
import { citationLines, entry, labelLines, markerLines } from "./write.js";

/** Checked values for a memory's file. A label that is null or empty is removed. */
export interface Amendment {
  body?: string;
  /** Null leaves the title to the body. */
  title?: string | null;
  labels?: { [Key in keyof Labels]?: Labels[Key] | null };
  cites?: readonly Citation[];
  created?: number;
}

export function isSameValue(a: unknown, b: unknown): boolean {
  return isEmpty(a) || isEmpty(b) ? isEmpty(a) === isEmpty(b) : JSON.stringify(a) === JSON.stringify(b);
}

/** The text of the file that holds `record`, with only the lines changed whose values change. */
export function amended(text: string, record: MemoryRecord, amendment: Amendment): string {
  const { body = record.body, labels = {}, cites = record.cites, created } = amendment;
  const file = new FileLines(text);
  if (body !== record.body) {
    file.body = body;
    for (const [key, lines] of markerLines(body)) file.set(key, lines);
  }
  const hasTitle = file.keys().includes("title");
  const follows = amendment.title === null || (hasTitle && body !== record.body && ownTitle(record) === null);
  const title = amendment.title ?? (follows ? titleFrom(body) : record.title);
  if (title !== record.title || (hasTitle && body !== record.body)) {
    if (follows || title !== record.title || ownTitle(record) === null) file.set("title", entry("title", title));
    file.set(TITLE_ORIGIN, titleOriginLines(title, body));
  }
  for (const key of LABEL_KEYS) {
    const value = labels[key];
    if (value !== undefined && !isSameValue(value, record[key]))
      file.set(key, isEmpty(value) ? [] : labelLines(key, value));
  }
  if (!isSameValue(cites, record.cites)) file.set("cites", citationLines(cites));
  if (created !== undefined) file.set("created", [`created: ${iso(created)}`]);
  return file.text;
}

import { splitGlobs, tidyGlob } from "../cues/glob-text.js";
import { type Field, type LabelKey, STATUSES } from "../record/fields.js";
import { distinctTags } from "../record/tags.js";
import { storedExpiry } from "../time/expiry.js";
import { iso } from "../time/time.js";
import type { KeyValues } from "./key-values.js";

function textItems(fields: KeyValues, key: LabelKey): string[] {
  return distinctTags([fields.value(key)].flat().filter((item) => typeof item === "string"));
}

const READERS: Record<Field["type"], (fields: KeyValues, key: LabelKey) => unknown> = {
  text: (fields, key) => fields.text(key),
  tags: (fields, key) => fields.tags(key),
  // Other tools may use these keys in their own ways, which must not make a memory unreadable.
  list: textItems,
  globs: (fields, key) => textItems(fields, key).flatMap(splitGlobs).map(tidyGlob),
  switch: (fields, key) => /^(true|yes|on|1)$/i.test(`${fields.value(key)}`.trim()),
  fraction: (fields, key) => fields.fraction(key),
};

/** An ISO instant. What is no date stays as text, for `check` to name, and never makes a memory unreadable. */
function expiry(fields: KeyValues): string | null {
  const value = fields.value("expires");
  if (value === null || value === undefined || value === false) return null;
  const text = typeof value === "object" ? JSON.stringify(value) : `${value}`.trim();
  const time = storedExpiry(text);
  return time !== null ? iso(time) : /^(never|no|none|false)$/i.test(text) ? null : text.slice(0, 100);
}

/** A label as front matter or a line of JSONL spells it. Throws a Fault for a value of the wrong shape. */
export function readLabel(fields: KeyValues, key: LabelKey, { type }: Field): unknown {
  // Any other status is another tool's, and says nothing here.
  if (key === "status") return STATUSES.find((status) => status === fields.hint(key)?.trim().toLowerCase());
  return key === "expires" ? expiry(fields) : READERS[type](fields, key);
}

import type { Field, LabelKey } from "../record/fields.js";
import type { KeyValues } from "./key-values.js";

const READERS: Record<Field["type"], (fields: KeyValues, key: LabelKey) => unknown> = {
  text: (fields, key) => fields.text(key),
  tags: (fields, key) => fields.tags(key),
  fraction: (fields, key) => fields.fraction(key),
};

/** A label as front matter or a line of JSONL spells it. Throws a Fault for a value of the wrong shape. */
export function readLabel(fields: KeyValues, key: LabelKey, { type }: Field): unknown {
  return READERS[type](fields, key);
}

import { FIELDS, LABEL_KEYS, type Labels } from "./fields.js";
import type { Primitive } from "./records.js";
import type { Findable } from "./searchable.js";
import { typedTags } from "./tags.js";

export interface LabelFilter {
  /** Only memories that have this tag, or all of these. */
  tag?: string | readonly string[];
  kind?: string;
  primitive?: Primitive;
}

/** Letter case is ignored. A reading has the kind `habit`, and no other label or primitive. */
export function accepts(filter: LabelFilter): (entry: { record: Findable }) => boolean {
  const wanted = LABEL_KEYS.flatMap((key) => {
    const { type, filter: option } = FIELDS[key];
    const given = option ? [(filter as Record<string, string | string[]>)[option.flag] ?? []].flat() : [];
    const values = type === "tags" ? given.flatMap(typedTags) : given;
    return values.map((value) => ({ key, value: value.trim().toLowerCase() })).filter(({ value }) => value);
  });
  const { primitive } = filter;
  if (!wanted.length && !primitive) return () => true;
  return ({ record }) => {
    const labels: Partial<Labels> & { primitive?: Primitive } = record.type === "reading" ? { kind: "habit" } : record;
    return (
      (!primitive || labels.primitive === primitive) &&
      wanted.every(({ key, value }) =>
        [labels[key] ?? []].flat().some((held) => [value, `#${value}`].includes(`${held}`.toLowerCase())),
      )
    );
  };
}

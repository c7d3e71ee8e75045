import type { Options } from "yargs";
import { FIELDS, type GivenLabels, LABEL_KEYS, type LabelKey } from "../../lib/model/record/fields.js";
import { MAX_BODY_BYTES } from "../../lib/model/record/limits.js";
import { typedList, typedTags } from "../../lib/model/record/tags.js";
import { readInput } from "../output/terminal.js";

// Flags that several commands share, so that one thing has one name.

export function limit(count: number) {
  return { limit: { type: "number", default: count, describe: "The most results to show" } } as const;
}

export const AS_OF = {
  "as-of": { type: "string", describe: "What was true then: a date, an instant, a span ago (7d) or a git revision" },
} as const;

const PARSED_AS = {
  text: { type: "string" },
  tags: { type: "string", array: true },
  list: { type: "string", array: true },
  globs: { type: "string", array: true },
  switch: { type: "boolean" },
  fraction: { type: "number" },
} as const;

// Typed as no flags at all: commands hand them to the library without reading them by name.
type FieldFlags = Record<never, Options>;

const FIELD_FILTERS: FieldFlags = Object.fromEntries(
  Object.values(FIELDS).flatMap(({ type, filter }) =>
    filter
      ? [[filter.flag, { ...PARSED_AS[type], ...(filter.alias && { alias: filter.alias }), describe: filter.describe }]]
      : [],
  ),
);

export const FILTERS = {
  ...AS_OF,
  all: { type: "boolean", describe: "Closed memories too, marked" },
  ...FIELD_FILTERS,
  primitive: { type: "string", choices: ["decision", "learning", "summary"], describe: "Only this primitive" },
} as const;

/** The flags that set a memory's labels, apart from those left out. `labelArguments` reads them. */
export function labelFlags(...leftOut: LabelKey[]): FieldFlags {
  const flags = LABEL_KEYS.filter((key) => !leftOut.includes(key) && !FIELDS[key].recorded).map((key) => {
    const { type, flag = key, alias, describe, fallback } = FIELDS[key];
    const hasDefault = typeof fallback === "string" || typeof fallback === "number";
    return [
      flag,
      {
        ...PARSED_AS[type],
        ...(alias && { alias }),
        describe: hasDefault ? `${describe} (default: ${fallback})` : describe,
      },
    ];
  });
  return Object.fromEntries(flags);
}

/** The values of `labelFlags`, as the library takes them. */
export function labelArguments(args: Record<string, unknown>): GivenLabels {
  const labels = LABEL_KEYS.map((key) => {
    const value = args[FIELDS[key].flag ?? key];
    return [key, Array.isArray(value) ? value.flatMap(FIELDS[key].type === "tags" ? typedTags : typedList) : value];
  });
  return Object.fromEntries(labels);
}

export const LINKS = {
  supersedes: { type: "string", array: true, describe: "The id of a memory that this one replaces" },
  cite: { type: "string", array: true, describe: "Code that this rests on: path, or path:from-to" },
} as const;

export const MEMORY_ID = { describe: "An id, a unique prefix of one, or a file's name" } as const;

/** A text as given, where `-` stands for stdin. */
export function textOrInput(text: string): string {
  return text === "-" ? readInput(MAX_BODY_BYTES * 2) : text;
}

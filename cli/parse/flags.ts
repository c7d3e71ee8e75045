import { DEFAULT_KIND } from "../../lib/model/record/records.js";

// Flags that several commands share, so that one thing has one name.

export function limit(count: number) {
  return { limit: { type: "number", default: count, describe: "The most results to show" } } as const;
}

export const AS_OF = {
  "as-of": { type: "string", describe: "What was true then: a date, an instant, a span ago (7d) or a git revision" },
} as const;

export const FILTERS = {
  ...AS_OF,
  all: { type: "boolean", describe: "Closed memories too, marked" },
  tag: { type: "string", array: true, alias: "tags", describe: "Only memories with all of these comma-separated tags" },
  kind: { type: "string", describe: "Only this kind" },
  primitive: { type: "string", choices: ["decision", "learning", "summary"], describe: "Only this primitive" },
} as const;

export const LABELS = {
  kind: {
    type: "string",
    default: DEFAULT_KIND,
    describe: "insight, procedure, friction, pitfall, preference, or your own",
  },
  tags: { type: "string", array: true, alias: "tag", describe: "Comma-separated tags" },
  supersedes: { type: "string", array: true, describe: "The id of a memory that this one replaces" },
  cite: { type: "string", array: true, describe: "Code that this rests on: path, or path:from-to" },
  source: { type: "string", describe: "Where this comes from" },
} as const;

export const MEMORY_ID = { describe: "An id, a unique prefix of one, or a file's name" } as const;

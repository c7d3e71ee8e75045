import { DEFAULT_KIND } from "../lib/model/records.js";

// Flags that several commands share, so that one thing has one name.

export function limit(count: number) {
  return { limit: { type: "number", default: count, describe: "The most results to show" } } as const;
}

export const FILTERS = {
  tag: { type: "string", array: true, describe: "Only memories with this tag; repeat it to need several" },
  kind: { type: "string", describe: "Only this kind" },
  primitive: { type: "string", choices: ["decision", "learning", "summary"], describe: "Only this primitive" },
} as const;

export const LABELS = {
  kind: {
    type: "string",
    default: DEFAULT_KIND,
    describe: "insight, procedure, friction, pitfall, preference, or your own",
  },
  tags: { type: "string", array: true, describe: "Comma-separated tags" },
  source: { type: "string", describe: "Where this comes from" },
} as const;

export const MEMORY_ID = { describe: "An id, a unique prefix of one, or a file's name" } as const;

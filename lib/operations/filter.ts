import { usageError } from "../model/error.js";
import type { Primitive } from "../model/records.js";
import type { Entry } from "../storage/snapshot.js";
import type { AsOf } from "./view.js";

export interface Filter extends AsOf {
  /** Closed memories too. */
  all?: boolean;
  /** Only memories that have this tag, or all of these. */
  tag?: string | readonly string[];
  kind?: string;
  primitive?: Primitive;
}

/** Letter case is ignored. A reading has the kind `habit`, and no tags or primitive. */
export function accepts({ tag = [], kind, primitive }: Filter): (entry: Entry) => boolean {
  const tags = [tag].flat().flatMap((text) =>
    text
      .split(",")
      .map((one) => one.trim().toLowerCase())
      .filter(Boolean),
  );
  if (!tags.length && !kind && !primitive) return () => true;
  return ({ record }) => {
    if (record.type === "reading") return !tags.length && !primitive && kind?.toLowerCase() === "habit";
    return (
      (!primitive || record.primitive === primitive) &&
      (!kind || record.kind.toLowerCase() === kind.toLowerCase()) &&
      tags.every((wanted) => record.tags.some((held) => held.toLowerCase() === wanted))
    );
  };
}

export function checkLimit(limit: number): number {
  if (limit >= 0 && (Number.isInteger(limit) || limit === Number.POSITIVE_INFINITY)) return limit;
  throw usageError("The limit must be a whole number, 0 or more.", "For example: --limit 5");
}

const MAX_QUERY_LENGTH = 64 * 1024;

export function checkQuery(query: string): void {
  if (typeof query !== "string" || !query.trim())
    throw usageError("The query is empty.", "Give some words, or run `lerim memory list`.");
  if (query.length > MAX_QUERY_LENGTH)
    throw usageError(`The query is longer than ${MAX_QUERY_LENGTH} characters.`, "Shorten it.");
}

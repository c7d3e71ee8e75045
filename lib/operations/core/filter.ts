import { usageError } from "../../model/error.js";
import { flag, hint, suggest } from "../../model/hint.js";
import type { LabelFilter } from "../../model/record/label-filter.js";
import type { AsOf } from "./view.js";

export { accepts } from "../../model/record/label-filter.js";

export interface Filter extends AsOf, LabelFilter {
  /** Closed memories too. */
  all?: boolean;
}

export function checkLimit(limit: number): number {
  if (limit >= 0 && (Number.isInteger(limit) || limit === Number.POSITIVE_INFINITY)) return limit;
  throw usageError("The limit must be a whole number, 0 or more.", hint`For example: ${flag("limit", "5")}`);
}

const MAX_QUERY_LENGTH = 64 * 1024;

export function checkQuery(query: string): void {
  if (typeof query !== "string" || !query.trim())
    throw usageError("The query is empty.", hint`Give some words, or run ${suggest("memory list")}.`);
  if (query.length > MAX_QUERY_LENGTH)
    throw usageError(`The query is longer than ${MAX_QUERY_LENGTH} characters.`, "Shorten it.");
}

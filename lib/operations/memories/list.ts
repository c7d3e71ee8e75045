import { DEFAULT_LIST_LIMIT } from "../../model/defaults.js";
import { checkedText } from "../../model/record/checks.js";
import { parseMoment } from "../../model/time/time.js";
import { ROW } from "../../storage/digest/segment.js";
import { byAge, type Entry } from "../../storage/snapshot/entry.js";
import { presentChecked } from "../core/checked.js";
import { accepts, checkLimit, type Filter } from "../core/filter.js";
import type { Memory } from "../core/present.js";
import { resolve } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { type AsOf, viewAt } from "../core/view.js";

export interface ListOptions extends Filter {
  limit?: number;
  /** Written then or later: a date (from the start of that day), an instant, or a span ago. */
  since?: string;
  /** Written earlier than that. */
  before?: string;
  /** The start of the source, such as `import`, `mcp` or `sync`, in any letter case. */
  source?: string;
}

function acceptsOrigin(options: ListOptions, now: number): (entry: Entry) => boolean {
  const [since, before, source] = (["since", "before", "source"] as const).map((key) =>
    options[key] === undefined ? undefined : checkedText(`value of ${key}`, options[key]),
  );
  const from = since === undefined ? Number.NEGATIVE_INFINITY : parseMoment(since, now, "start");
  const to = before === undefined ? Number.POSITIVE_INFINITY : parseMoment(before, now, "start");
  const start = source?.trim().toLowerCase();
  return (entry) =>
    entry.created >= from && entry.created < to && (!start || !!entry.record.source?.toLowerCase().startsWith(start));
}

/** Live decisions and learnings, newest first. */
export async function list(session: Session, options: ListOptions = {}): Promise<Memory[]> {
  const limit = checkLimit(options.limit ?? DEFAULT_LIST_LIMIT);
  const type = options.primitive === "summary" ? ROW.summary : ROW.memory;
  const [hasOrigin, wanted] = [acceptsOrigin(options, session.environment.now()), accepts(options)];
  const accept = (entry: Entry): boolean =>
    entry.type === type && (options.all || entry.live) && hasOrigin(entry) && wanted(entry);
  const newest = (await viewAt(session, options.asOf)).snapshots.flatMap((snapshot) => snapshot.newest(limit, accept));
  return presentChecked(session, newest.sort((a, b) => byAge(b, a)).slice(0, limit));
}

/** One memory, live or closed. */
export async function show(session: Session, reference: string, { asOf }: AsOf = {}): Promise<Memory> {
  const [memory] = await presentChecked(session, [resolve((await viewAt(session, asOf)).snapshots, reference)]);
  return memory;
}

/** What a report's page is given. All text in it is masked. Times are milliseconds since the epoch. */

import type { Findable } from "../record/searchable.js";
import type { RestsOnCode } from "../record/stale-reasons.js";
import type { Reason } from "../review.js";
import type { DatedLink } from "../time/timeline.js";

/** When a version was the one in the store: from `from`, and before `until`. An end that is absent is open. */
export interface Span {
  from?: number;
  until?: number;
}

/** Whether a version was the one at a time. Infinity is the store as the report found it. */
export function spans({ from, until }: Span, time: number): boolean {
  return (from === undefined || from <= time) && (until === undefined || time < until);
}

/** An edit or a deletion. */
export interface Act {
  at: number;
  author?: string;
  /** The subject of its commit. */
  why?: string;
}

/** One version of a memory or a reading. */
export interface ReportEntry<R extends Findable = Findable> extends Span {
  id: string;
  created: number;
  record: R;
  /** Who wrote the first version; absent where git cannot tell. */
  author?: string;
  /** The edit that made this version. */
  edited?: Act;
  /** The deletion that ended it. */
  deleted?: Act;
  /** Its `record` is a stand-in that says so. */
  leftOut?: true;
  /** The cited places that have changed or gone. */
  stale?: string[];
}

export interface ReportLink extends DatedLink, Span {
  /** Who added the record. */
  author?: string;
}

/** An item of `review`. */
export interface ReportItem {
  reason: Reason;
  ids: string[];
  /** Of a stale memory. */
  code?: RestsOnCode;
}

export interface ReportData {
  title: string;
  generated: number;
  /** Whether it holds what was forgotten, deleted or edited away. */
  isComplete: boolean;
  isPersonal: boolean;
  /** Today's versions, oldest first and closed ones included, and then the earlier versions. */
  entries: ReportEntry[];
  links: ReportLink[];
  review: ReportItem[];
}

/** The id of the element that holds the data as JSON. */
export const DATA_ELEMENT = "data";

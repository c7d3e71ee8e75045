/** What a report's page is given. All text in it is fit to publish. Times are milliseconds since the epoch. */

import type { Findable } from "../record/searchable.js";
import type { Verdict } from "../rule/stored-pair.js";
import type { DatedLink } from "../time/timeline.js";

/** A memory or a reading, as its file stands when the report is made. */
export interface ReportEntry<R extends Findable = Findable> {
  id: string;
  created: number;
  record: R;
  /** Of the commit that added its file; absent until there is one. */
  author?: string;
  /** The latest edit by hand. */
  edited?: { at: number; author?: string };
  /** The cited places that have changed or gone. */
  stale?: string[];
}

export interface ReportLink extends DatedLink {
  /** Of the commit that added the record. */
  author?: string;
}

export interface ReportData {
  title: string;
  generated: number;
  /** Oldest first, closed ones included. */
  entries: ReportEntry[];
  links: ReportLink[];
  /** The pairs of live memories that `consolidate` lists. */
  rewrites: { older: string; newer: string; verdict: Verdict }[];
}

/** The id of the element that holds the data as JSON. */
export const DATA_ELEMENT = "data";

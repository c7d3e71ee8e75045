/** What a report that is to be published leaves out. */

import { addTo } from "../lists.js";
import { type Labels, labelsFrom, labelsOf } from "../record/fields.js";
import type { Findable } from "../record/searchable.js";
import type { Timeline } from "../time/timeline.js";
import type { Act, ReportData, ReportEntry, ReportLink } from "./data.js";

const LEFT_OUT = "This text is left out of the published report.";

const STAND_INS: Readonly<Record<Findable["type"], Findable>> = {
  memory: { type: "memory", title: LEFT_OUT, body: LEFT_OUT, primitive: "learning", ...labelsOf({}) },
  reading: { type: "reading", habit: "", value: "", unit: null, every: "", source: null },
};

/**
 * The report with only the text that the store still stands by: live memories, those that they replaced, and readings
 * that were not forgotten. Dates and links stay, so every day has the same shape. `timeline` is today's.
 */
export function withoutWithdrawn(data: ReportData, timeline: Timeline): ReportData {
  const kept = keptRecords(data.entries, timeline);
  const entries = data.entries.map((entry): ReportEntry => {
    const today = kept.get(entry.id);
    const record = today && (entry.until === undefined ? today : stillSaid(entry.record, today));
    const acts = { edited: withoutWhy(entry.edited), deleted: withoutWhy(entry.deleted) };
    if (record) return { ...entry, ...acts, record };
    const { id, created, from, until } = entry;
    return { id, created, from, until, ...acts, record: STAND_INS[entry.record.type], leftOut: true };
  });
  const changed = new Set(entries.filter(({ leftOut }) => leftOut).map(({ id }) => id));
  const links = data.links.map((dated): ReportLink => {
    const { why, reason, closes, by } = dated.link;
    // A reason may quote either memory, in any of its versions.
    const isFit = [closes, by].every((id) => !id || (kept.has(id) && !changed.has(id)));
    const stays = !why || (isFit && reason === "superseded" && dated.until === undefined);
    return stays ? dated : { ...dated, link: { ...dated.link, why: null } };
  });
  return { ...data, isComplete: false, entries, links };
}

/** Today's version of each record that may be published. */
function keptRecords(entries: readonly ReportEntry[], timeline: Timeline): Map<string, Findable> {
  const today = new Map(entries.filter(({ until }) => until === undefined).map(({ id, record }) => [id, record]));
  const ended = new Set(timeline.stated.filter(([, { reason }]) => reason !== "superseded").map(([id]) => id));
  const isLive = (id: string): boolean => today.has(id) && !timeline.closing(id);
  // A restored memory is a copy, so a text that was withdrawn may also stand in one that was replaced.
  const withdrawn = new Set(
    entries
      .filter(({ id, record }) => ended.has(id) || bodyOf(record) !== bodyOf(today.get(id)))
      .map(({ record }) => bodyOf(record)),
  );
  const kept = new Map([...today].filter(([id, { type }]) => isLive(id) || (type === "reading" && !ended.has(id))));
  const replaced = new Map<string | null, string[]>();
  for (const [id, { by }] of timeline.stated) addTo(replaced, by, id);
  const leadToLive = new Set(kept.keys());
  for (const successor of leadToLive) {
    for (const id of replaced.get(successor) ?? []) {
      const record = today.get(id);
      if (!record || ended.has(id)) continue;
      leadToLive.add(id);
      if (!withdrawn.has(bodyOf(record))) kept.set(id, record);
    }
  }
  return kept;
}

function bodyOf(record?: Findable): string | undefined {
  return record?.type === "memory" ? record.body : undefined;
}

/** An earlier version that has today's text, less the labels that were taken off since. */
function stillSaid(earlier: Findable, today: Findable): Findable | undefined {
  if (earlier.type !== "memory" || today.type !== "memory") return undefined;
  const { type, title, body, primitive } = earlier;
  if (title !== today.title || body !== today.body) return undefined;
  const labels: Labels = labelsFrom((key) => {
    const [then, now] = [earlier[key], today[key]];
    if (Array.isArray(then)) return then.filter((item) => Array.isArray(now) && now.includes(item));
    return typeof then !== "string" || then === now ? then : undefined;
  });
  return { type, title, body, primitive, ...labels };
}

/** A commit's subject often quotes what it removes. */
function withoutWhy(act?: Act): Act | undefined {
  return act && { at: act.at, author: act.author };
}

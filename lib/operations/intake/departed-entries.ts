import { oneLine } from "../../model/text/plain-text.js";
import type { MemoryEntry } from "../../storage/snapshot/entry.js";
import type { NewFiles } from "../core/new-files.js";
import { stampAfter } from "../memories/closing.js";
import type { Planned } from "./arriving.js";
import { BY_SOURCE } from "./source-closing.js";

/**
 * Closes what earlier imports took from these logs and the logs no longer hold: a deleted entry, or the whole file as
 * one memory. `earlier` has the latest memory from each origin. Returns how many it closed.
 */
export function closeDeparted(
  planned: readonly Planned[],
  earlier: ReadonlyMap<string, MemoryEntry>,
  now: number,
  out: NewFiles,
): number {
  const logs = new Map<string, Planned>();
  for (const entry of planned) {
    const { origin, key, keysInFile } = entry.item;
    const file = origin && key && keysInFile ? origin.slice(0, origin.lastIndexOf(`#${oneLine(key)}`)) : null;
    if (file && (!logs.has(file) || logs.get(file)?.item.closed)) logs.set(file, entry);
  }
  const kept = new Set(planned.flatMap(({ id, item }) => [id, item.origin]));
  for (const [file, { item }] of logs) for (const key of item.keysInFile ?? []) kept.add(oneLine(`${file}#${key}`));

  let closed = 0;
  for (const [origin, memory] of earlier) {
    if (!memory.live || memory.record.restores || kept.has(origin) || kept.has(memory.id)) continue;
    const first = logs.get(origin);
    // A path may hold a "#" too.
    const isOfALog = [...origin.matchAll(/#/g)].some(({ index }) => logs.has(origin.slice(0, index)));
    if (!first && !isOfALog) continue;
    const cause = first ? { by: first.id, why: `${BY_SOURCE}Split into its entries` } : { why: `${BY_SOURCE}Deleted` };
    out.tombstone(memory.id, stampAfter(now, [memory]), cause);
    closed++;
  }
  return closed;
}

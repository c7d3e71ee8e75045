import { shortId } from "../../model/record/names.js";
import { withoutRepeats } from "../../model/text/paraphrase.js";
import { type Entry, isMemory } from "../../storage/snapshot/entry.js";
import { areRivals, newerFirst, newerRival } from "../rewrites/doubt.js";
import { MOST_AN_EVENT, type Recalled } from "./recall.js";

/** The items less those that reword an earlier one. A rival is no rewording, however alike it reads. */
export function distinct<T extends Recalled>(items: readonly T[]): T[] {
  if (items.length < 2) return [...items];
  const kept = withoutRepeats(items, ({ entry }) => (isMemory(entry) ? entry.record.body : entry.id));
  return items.filter((item) => kept.includes(item) || kept.some(({ entry }) => areRivals(entry, item.entry)));
}

/** As many of the items as one event brings, each after its newer rival if that passes the test. */
export function afterNewerRivals<T extends Recalled>(items: readonly T[], accept: (rival: Entry) => boolean): T[] {
  const chosen = new Map<string, T>();
  for (const item of items) {
    if (chosen.size >= MOST_AN_EVENT) break;
    const entry = newerRival(item.entry, accept);
    if (entry && !chosen.has(entry.id)) {
      const why = `it may replace ${shortId(item.entry.id)}, which came because ${item.why}`;
      chosen.set(entry.id, items.find((other) => other.entry.id === entry.id) ?? { ...item, entry, line: null, why });
    }
    chosen.set(item.entry.id, item);
  }
  return newerFirst([...chosen.values()].slice(0, MOST_AN_EVENT));
}

import type { ReportItem } from "../model/report/data.js";
import type { MemoryEntry, Standing } from "./standing.js";

export interface Pending extends ReportItem {
  standing: Standing;
}

/** What `review` listed when the report was made, in its order. On a past day, the items whose memories were live. */
export function attentionIn(standing: Standing): Pending[] {
  return standing.data.review
    .filter(({ ids }) => ids.every((id) => standing.isLive(id)))
    .map(({ reason, ids, code }) => ({ reason, ids, code, standing }));
}

export function memoriesOf({ ids, standing }: Pending): MemoryEntry[] {
  return ids.flatMap((id) => standing.memory(id) ?? []);
}

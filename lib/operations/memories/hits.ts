import { type HitOptions, orderedHits, type Placed } from "../../model/search/hit-order.js";
import type { Explanation, rank } from "../../model/search/rank.js";
import { byAge, type Entry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { presentChecked } from "../core/checked.js";
import type { Memory } from "../core/present.js";
import type { Session } from "../core/session.js";
import { rewrites } from "../rewrites/doubt.js";

export interface Hit extends Memory {
  score: number;
  /** The line of the file that matches best. */
  match: { line: number; text: string };
  explanation?: Explanation;
}

export type Found = Placed<Entry>;

interface FindOptions extends HitOptions<Entry> {
  /** Closed memories too. */
  all?: boolean;
}

/** The best matches over several stores, ranked as one by `ranker`. */
export function findWith(
  ranker: typeof rank,
  snapshots: readonly Snapshot[],
  query: string,
  { all = false, ...options }: FindOptions,
  segments = snapshots.flatMap((snapshot) => snapshot.segments(all)),
): Found[] {
  return orderedHits(ranker, { segments, byAge, rewrites }, query, options);
}

export async function presentHits(session: Session, found: readonly Found[], explain = false): Promise<Hit[]> {
  const memories = await presentChecked(
    session,
    found.map(({ entry }) => entry),
  );
  return found.map(({ entry: { record }, score, line, explanation }, i) => {
    const memory = memories[i];
    const [titleLine, bodyLine] = record.type === "memory" ? [record.titleLine, record.bodyLine] : [1, 1];
    const text = line === null ? undefined : memory.body.split("\n", line + 1)[line];
    const match =
      line === null || text === undefined ? { line: titleLine, text: memory.title } : { line: bodyLine + line, text };
    return Object.assign(memory, { score: Number(score.toPrecision(6)), match }, explain ? { explanation } : {});
  });
}

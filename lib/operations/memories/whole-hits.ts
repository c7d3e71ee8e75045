import type { Entry } from "../../storage/snapshot/entry.js";
import { presentChecked } from "../core/checked.js";
import { masked } from "../core/present.js";
import type { Session } from "../core/session.js";
import type { Hit } from "./hits.js";

export interface CuedHit extends Hit {
  /** With `explain`: the cue that matched a path. */
  cue?: string;
}

/** Hits that were found by an id or a path, so that no line of theirs matches better than the title. */
export async function presentWhole(
  session: Session,
  found: readonly { entry: Entry; score: number; cue?: string }[],
): Promise<CuedHit[]> {
  const memories = await presentChecked(
    session,
    found.map(({ entry }) => entry),
  );
  return found.map(({ entry: { record }, score, cue }, i) => ({
    ...memories[i],
    score,
    match: { line: record.type === "memory" ? record.titleLine : 1, text: memories[i].title },
    ...(cue && { cue: masked(cue) }),
  }));
}

import { counted } from "../../model/text/plain-text.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { NewFiles } from "../core/new-files.js";
import type { WritePlan } from "../core/write-plan.js";
import { isCertain } from "./pairs.js";
import type { Rewrite } from "./rewrites.js";

/** Tombstones for the certain rewrites. Each window ends when its successor began, not when lerim noticed. */
export function closeRewritten(snapshot: Snapshot, rewrites: readonly Rewrite[]): WritePlan {
  const out = new NewFiles(snapshot);
  for (const { older, newer } of rewrites.filter(isCertain))
    out.tombstone(older.id, Math.max(newer.created, older.created + 1), { by: newer.id });
  return { files: out.files, message: `Close ${counted(out.files.length, "replaced memory", "replaced memories")}` };
}

import { join } from "node:path";
import { statOf } from "../files.js";

/** The file in the git folder that records a move until it is done. No pull can plant it there. */
export const MOVE_PLAN = "lerim-move";

/** Whether the store's files are between two commits. It costs one `stat`, so a read can ask. */
export function isMoving(root: string): boolean {
  return statOf(join(root, ".git", MOVE_PLAN)) !== undefined;
}

import type { NewFile } from "../../storage/write/queue.js";

/** The files that one write adds or edits, and its commit message. */
export interface WritePlan {
  files: NewFile[];
  message: string;
  /** New memories that the rewrite rule must see once the lock is free. */
  unjudged?: string[];
  onProgress?: (done: number, total: number) => void;
}

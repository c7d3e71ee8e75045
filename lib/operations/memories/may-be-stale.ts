import type { Memory } from "../core/present.js";

/** Whether a memory is worth checking against the code. Most are not, and load nothing for it. */
export function mayBeStale({ cites }: Memory): boolean {
  return cites !== undefined;
}

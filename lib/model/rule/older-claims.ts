import { addTo } from "../lists.js";

/** Comparing every pair of n claims that never close each other, as in "The API supports X", would take n² steps. */
const MOST_ALIKE = 500;

/** The memories that later ones may close, for a pass that goes from the oldest to the newest. */
export class OlderClaims<T> {
  /** Newest first. */
  readonly #waiting: T[];
  /** By frame, oldest first. */
  readonly #open = new Map<string | null, T[]>();
  readonly #byAge: (a: T, b: T) => number;
  readonly #frameOf: (memory: T) => string | null;

  /** Memories with the same frame, unless it is null, are alike. */
  constructor(memories: readonly T[], byAge: (a: T, b: T) => number, frameOf = (_memory: T): string | null => null) {
    this.#waiting = memories.toSorted((a, b) => byAge(b, a));
    this.#byAge = byAge;
    this.#frameOf = frameOf;
  }

  /** Gives the open memories older than `newer`, and only the latest of those with its frame. Drops any that `isClosed`. */
  visit(newer: T, isClosed: (older: T) => boolean): void {
    while (this.#waiting.length > 0 && this.#byAge(this.#waiting.at(-1) as T, newer) < 0) {
      const older = this.#waiting.pop() as T;
      addTo(this.#open, this.#frameOf(older), older);
    }
    const own = this.#frameOf(newer);
    for (const [frame, open] of this.#open) {
      const offered = open.splice(frame !== null && frame === own ? -MOST_ALIKE : 0);
      for (const older of offered) if (!isClosed(older)) open.push(older);
    }
  }
}

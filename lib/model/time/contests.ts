import { addTo, cached } from "../lists.js";

/** The contested memories and their rivals. It keeps each contest once, since n rivals make n² pairs. */
export class Contests {
  readonly #contests: readonly (readonly string[])[];
  /** For each memory, the numbers of the contests that it is in. */
  readonly #entered = new Map<string, number[]>();
  readonly #fields = new Map<string, readonly string[]>();

  /** Each contest lists the live memories that descend from one ancestor. */
  constructor(contests: readonly (readonly string[])[]) {
    this.#contests = contests;
    for (const [number, ids] of contests.entries()) for (const id of ids) addTo(this.#entered, id, number);
  }

  has(id: string): boolean {
    return this.#entered.has(id);
  }

  keys(): IterableIterator<string> {
    return this.#entered.keys();
  }

  areRivals(a: string, b: string): boolean {
    const theirs = this.#entered.get(b);
    return !!theirs && a !== b && !!this.#entered.get(a)?.some((number) => theirs.includes(number));
  }

  /** A memory and its rivals, sorted; empty when it has none. Memories in the same contests share one array. */
  field(id: string): readonly string[] {
    const numbers = this.#entered.get(id) ?? [];
    return cached(this.#fields, numbers.join(), () =>
      [...new Set(numbers.flatMap((number) => this.#contests[number]))].sort(),
    );
  }
}

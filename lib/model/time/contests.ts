import { addTo, cached } from "../lists.js";

/** The contested memories and their rivals. It keeps each contest once, since n rivals make n² pairs. */
export class Contests {
  readonly #contests: readonly (readonly string[])[];
  /** For each memory, the numbers of the contests that it is in. */
  readonly #entered = new Map<string, number[]>();
  readonly #fields = new Map<string, readonly string[]>();

  /** For each memory, those that it was kept with. */
  readonly #kept = new Map<string, Set<string>>();

  /** Each contest lists the live memories that descend from one ancestor. Those in a group of `keptWith` are at peace. */
  constructor(contests: readonly (readonly string[])[], keptWith: ReadonlyMap<string, readonly (readonly string[])[]>) {
    this.#contests = contests;
    for (const [number, ids] of contests.entries()) for (const id of ids) addTo(this.#entered, id, number);
    for (const [id, groups] of keptWith) {
      if (!this.has(id)) continue;
      this.#kept.set(id, new Set(groups.flat()));
      if (this.field(id).length === 1) this.#entered.delete(id);
    }
  }

  has(id: string): boolean {
    return this.#entered.has(id);
  }

  keys(): IterableIterator<string> {
    return this.#entered.keys();
  }

  areRivals(a: string, b: string): boolean {
    const theirs = this.#entered.get(b);
    return (
      !!theirs &&
      a !== b &&
      !this.#kept.get(a)?.has(b) &&
      !!this.#entered.get(a)?.some((number) => theirs.includes(number))
    );
  }

  /** A memory and its rivals, sorted; empty when it has none. Memories in the same contests share one array. */
  field(id: string): readonly string[] {
    const numbers = this.#entered.get(id) ?? [];
    const all = cached(this.#fields, numbers.join(), () =>
      [...new Set(numbers.flatMap((number) => this.#contests[number]))].sort(),
    );
    const kept = this.#kept.get(id);
    return kept ? all.filter((other) => other === id || !kept.has(other)) : all;
  }
}

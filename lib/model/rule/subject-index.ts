import { addTo } from "../lists.js";
import type { Claim } from "./rewrite-rule.js";

/**
 * Claims by their subject, for a pass over a whole store. The word index gives every memory that mentions a subject's
 * words, and common words would make that pass quadratic.
 */
export class SubjectIndex<T extends { claim: Claim | null }> {
  readonly #affirmed = new Map<string, T[]>();
  /** A denial is matched word by word, whatever was taken for its subject, so it is listed under each of its terms. */
  readonly #denials = new Map<string, T[]>();

  constructor(items: Iterable<T>) {
    for (const item of items) {
      const { claim } = item;
      if (!claim?.statement) continue;
      if (!claim.statement.negated) addTo(this.#affirmed, claim.statement.subjectKey, item);
      else for (const term of claim.terms) addTo(this.#denials, term, item);
    }
  }

  /** The subject of a claim that neither denies nor names an old value, and so can replace only what `of` gives. */
  static plainSubject({ statement }: Claim): string | null {
    return statement && !statement.negated && statement.former.length === 0 ? statement.subjectKey : null;
  }

  /** The claims that affirm something of this subject, and the denials that may hold all of these terms. */
  of(subject: string, terms: readonly string[]): T[] {
    const [fewest = []] = terms.map((term) => this.#denials.get(term) ?? []).sort((a, b) => a.length - b.length);
    return [...(this.#affirmed.get(subject) ?? []), ...fewest];
  }
}

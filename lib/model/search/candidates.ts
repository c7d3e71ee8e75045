import { Index } from "flexsearch";

/**
 * Finds the candidates with a FlexSearch index made for this one query. `held` gives, for each row, the terms of the
 * query that it holds. No term is required.
 */
export function findCandidates(held: readonly (readonly string[])[], query: readonly string[]): number[] {
  if (held.length === 0) return [];
  // The terms are the tokenizer's already; FlexSearch's own encoder would take "500" for "50".
  const index = new Index({ encode: (text: string): string[] => text.split(" "), resolution: 1 });
  for (const [id, terms] of held.entries()) index.add(id, terms.join(" "));
  return index.search(query.join(" "), { suggest: true, limit: held.length }) as number[];
}

import { addTo } from "../lists.js";

/** For each id, the ids that it leads to. A chain may be any length, so nothing here recurses. */
export type Graph = ReadonlyMap<string, readonly string[]>;

/** These ids and all that they lead to, passing only through those that `enters` accepts. */
export function reach(graph: Graph, from: Iterable<string>, enters = (_id: string): boolean => true): Set<string> {
  const found = new Set(from);
  for (const id of found) for (const next of graph.get(id) ?? []) if (enters(next)) found.add(next);
  return found;
}

/**
 * A label for each id that leads anywhere, shared by those that lead to each other. Outside such a circle, an id
 * comes before those that it leads to. This is Kosaraju's algorithm.
 */
export function components(graph: Graph): Map<string, string> {
  const reversed = new Map<string, string[]>();
  for (const [id, targets] of graph) for (const target of targets) if (graph.has(target)) addTo(reversed, target, id);
  const labels = new Map<string, string>();
  const isUnlabelled = (id: string): boolean => !labels.has(id);
  for (const root of postOrder(graph).reverse()) {
    if (isUnlabelled(root)) for (const id of reach(reversed, [root], isUnlabelled)) labels.set(id, root);
  }
  return labels;
}

function postOrder(graph: Graph): string[] {
  const order: string[] = [];
  const followed = new Map<string, number>();
  for (const root of graph.keys()) {
    const path = followed.has(root) ? [] : [root];
    for (let id = path.at(-1); id !== undefined; id = path.at(-1)) {
      const count = followed.get(id) ?? 0;
      followed.set(id, count + 1);
      const next = graph.get(id)?.[count];
      if (next === undefined) order.push(path.pop() as string);
      else if (graph.has(next) && !followed.has(next)) path.push(next);
    }
  }
  return order;
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { Timeline } from "../../lib/model/time/timeline.js";

/** "a>b c>d": a is replaced by b, and c by d. */
function timelineOf(edges) {
  const links = edges
    .split(" ")
    .map((edge, i) => ({ id: `t${i}`, at: i, link: { closes: edge[0], by: edge[2], reason: "superseded" } }));
  return new Timeline(links, (id) => id !== "x");
}

test.each([
  ["a chain", "a>b b>c", "ab", ""],
  ["a fork", "a>b a>c", "a", "bc"],
  ["a fork with one long arm", "a>b a>c c>d", "ac", "bd"],
  ["a fork that was settled", "a>b a>c b>c", "ab", ""],
  ["the same closing from two clones", "a>b a>b", "a", ""],
  ["a missing successor", "a>x", "", ""],
  ["a memory that replaces itself", "a>a", "", ""],
  ["two clones that chose opposite winners", "a>b b>a", "", "ab"],
  ["a circle with a way in", "a>b b>c c>b", "a", "bc"],
])("%s", (_name, edges, closed, contested) => {
  const timeline = timelineOf(edges);
  expect([...timeline.closed().keys()].sort().join("")).toBe(closed);
  expect([...timeline.contests().keys()].sort().join("")).toBe(contested);
});

test("a chain of 50,000 needs no recursion", () => {
  const links = Array.from({ length: 50_000 }, (_, i) => ({ id: `${i + 1}`, at: i, link: { supersedes: [`${i}`] } }));
  expect(new Timeline(links, () => true).chain("7").size).toBe(50_001);
});

test("closings and rivals agree with a model that follows every chain", () => {
  const ids = [..."abcdefg"];
  const edge = fc.tuple(fc.constantFrom(...ids), fc.constantFrom(...ids)).filter(([old, by]) => old !== by);
  fc.assert(
    fc.property(fc.array(edge, { minLength: 1 }), (edges) => {
      const below = (id) => {
        const found = new Set();
        for (const _ of ids) for (const [old, by] of edges) if (old === id || found.has(old)) found.add(by);
        return found;
      };
      const live = ids.filter((id) => edges.every(([old, by]) => old !== id || below(by).has(id)));
      const timeline = timelineOf(edges.map((pair) => pair.join(">")).join(" "));
      expect(ids.filter((id) => !timeline.closing(id))).toEqual(live);
      for (const id of live) {
        const ancestors = ids.filter((other) => below(other).has(id));
        const rivals = live.filter((other) => other !== id && ancestors.some((old) => below(old).has(other)));
        expect(
          timeline
            .contests()
            .field(id)
            .filter((other) => other !== id),
        ).toEqual(rivals);
        expect(ids.filter((other) => timeline.contests().areRivals(id, other))).toEqual(rivals);
      }
    }),
    { seed: 3, numRuns: 1000 },
  );
});

test("a cycle of 50,000 is one contest, and closes nothing", () => {
  const links = Array.from({ length: 50_000 }, (_, i) => ({
    id: `${i}`,
    at: i,
    link: { supersedes: [`${(i + 1) % 50_000}`] },
  }));
  const timeline = new Timeline(links, () => true);
  expect(timeline.closed().size).toBe(0);
  expect(timeline.contests().field("7")).toHaveLength(50_000);
});

test("readings that spell a habit in different cases are one series", () => {
  const links = ["build", "Build"].map((habit, i) => ({ id: `r${i}`, at: -i, link: { habit } }));
  expect([...new Timeline(links, () => true).habits]).toEqual([["Build", links.toReversed()]]);
});

import { expect, test } from "vitest";
import { Timeline } from "../../lib/model/timeline.js";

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

import { expect, test } from "vitest";
import { orderedHits } from "../../../lib/model/search/hit-order.js";
import { rank } from "../../../lib/model/search/rank.js";
import { NOW, segmentOf } from "./segments.js";

/** The hits among bodies given oldest first. */
function hitsOf(bodies, query, inDoubt) {
  const entry = (row) => ({ id: `${row}`, created: row, live: true, record: { type: "memory", body: bodies[row] } });
  const segment = { ...segmentOf(bodies.map((body, created) => ({ body, created }))), entry };
  const searched = { segments: [segment], byAge: (a, b) => a.created - b.created, rewrites: () => inDoubt };
  return orderedHits(rank, searched, query, { limit: 10, now: NOW });
}

test("the parts add up to the score when the newer of a pair in doubt moves ahead", () => {
  const hits = hitsOf(["The fare is 3 euros.", "The fare is probably about 4 euros on weekdays."], "fare", true);

  expect(hits.map(({ row }) => row)).toEqual([1, 0]);
  expect(hits[0].explanation.parts.newer).toBeGreaterThan(0);
  for (const { score, explanation } of hits) {
    expect(Object.values(explanation.parts).reduce((sum, part) => sum + part)).toBeCloseTo(score, 9);
  }
});

import { expect, test } from "vitest";
import { editByHand, twoClones } from "../support/project.js";

test("a memory that a pull edited is counted once, however often the store is opened", async () => {
  const { a, b, memories } = await twoClones("Alpha ran.", "Beta ran.", "Gamma ran.");
  const score = async () => (await (await b.open()).search("beta"))[0].score;
  b.remove(".lerim/index");
  const before = await score();
  await editByHand(a, memories[0].id, "Alpha", "Delta");
  await a.out("push");
  await b.out("pull");
  expect([await score(), await score(), await score()]).toEqual([before, before, before]);
});

import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { simulate } from "./simulation.js";

test.each([2, 3, 4, 5])("three clones converge under schedule %i", async (seed) => {
  expect(await simulate(tempProject(), seed)).toBeGreaterThan(0);
});

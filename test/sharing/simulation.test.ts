import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { simulate } from "./simulation.js";

// The slow tier runs more schedules.
test.each([1])("three clones converge under schedule %i", async (seed) => {
  expect(await simulate(tempProject(), seed)).toBeGreaterThan(0);
});

import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { simulate } from "./simulation.js";

// LERIM_SCHEDULES=100-599 runs others.
const [first, last] = (process.env.LERIM_SCHEDULES ?? "2-5").split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, i) => first + i);

test.each(seeds)("three clones converge under schedule %i", async (seed) => {
  expect(await simulate(tempProject(), seed)).toBeGreaterThan(0);
});

import { defineConfig } from "vitest/config";
import { quickTmpdir } from "./test/support/quick-tmpdir.js";

const UNIT = ["test/model/**/*.test.ts", "test/build/**/*.test.ts"];
const SLOW = "test/**/*.slow.test.ts";

function tier(name: string, include: string[], exclude: string[] = []) {
  return { extends: true as const, test: { name, include, exclude: [...exclude, "test/real-agents/**"] } };
}

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // A worker mostly waits for the process that it started, so no core needs to be kept free.
    maxWorkers: "100%",
    env: { TMPDIR: quickTmpdir() },
    projects: [tier("unit", UNIT, [SLOW]), tier("built", ["test/**/*.test.ts"], [...UNIT, SLOW]), tier("slow", [SLOW])],
  },
});

import { defineConfig } from "vitest/config";
import { quickTmpdir } from "./test/support/quick-tmpdir.js";

const UNIT = ["test/model/**/*.test.ts", "test/build/**/*.test.ts"];
const SLOW = "test/**/*.slow.test.ts";
const AGENTS = "test/real-agents/*.test.ts";

function tier(name: string, include: string[], exclude: string[] = []) {
  const limits = { testTimeout: 120_000, hookTimeout: 120_000 };
  return {
    test: { name, include, exclude, env: { TMPDIR: quickTmpdir() }, ...limits },
  };
}

export default defineConfig({
  test: {
    // A worker mostly waits for the process that it started, so no core needs to be kept free.
    // Set in a tier, this would override --maxWorkers.
    maxWorkers: "100%",
    projects: [
      tier("unit", UNIT, [SLOW]),
      tier("built", ["test/**/*.test.ts"], [...UNIT, SLOW, AGENTS]),
      tier("slow", [SLOW]),
      tier("agents", [AGENTS]),
    ],
  },
});

import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/sandbox.js";
import { AGENTS } from "./agents/index.js";
import { CHECKS, SETUPS } from "./checks.js";
import { observe } from "./scenario.js";
import { checkedTable } from "./table.js";

const PAGE = join(REPOSITORY, "docs/checked-agents.md");
const runs = [];

for (const agent of AGENTS) {
  for (const setup of SETUPS) {
    test(`${agent.name} ${setup.name}`, { timeout: 600_000 }, async () => {
      const { version, held } = await observe(agent, setup);
      runs.push({ agent, version, setup, held });
      expect(version).toBe(agent.version);
      expect(Object.keys(CHECKS).filter((check) => !held[check])).toEqual(agent.lacks?.(setup) ?? []);
    });
  }
}

test("the manual's table says what these runs showed", async () => {
  expect(runs).toHaveLength(AGENTS.length * SETUPS.length);
  await expect(fs.readFileSync(PAGE, "utf8").replace(/(^\|.*\n)+/m, checkedTable(runs))).toMatchFileSnapshot(PAGE);
});

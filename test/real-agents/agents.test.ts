import { expect, test } from "vitest";
import { AGENTS } from "./agents/index.js";
import { observe, SUBFOLDER } from "./scenario.js";

for (const agent of AGENTS) {
  for (const [place, folder] of Object.entries({ root: ".", subfolder: SUBFOLDER })) {
    test(`${agent.name} from the ${place}`, async () => {
      const seen = await observe(agent, folder);
      expect(Object.keys(seen).filter((check) => !seen[check])).toEqual(Object.keys(agent.lacks));
    }, 600_000);
  }
}

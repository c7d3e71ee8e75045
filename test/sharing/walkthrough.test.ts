import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onPath, tempProject } from "../support/project.js";
import { REPOSITORY } from "../support/sandbox.js";

const SECTIONS = fs.readFileSync(join(REPOSITORY, "docs/sharing.md"), "utf8").split(/^## /m);

test.each([
  ["Between machines", /Replaced \(1\)[\s\S]*today +The API listens on port 9090.\n$/],
  ["Review, tracked layout", /Added \(1\)\n.*retry limit is 5.\n0 errors/],
  ["Review, own layout", /retries was merged[\s\S]*today +The webhook retry limit is 5.\n$/],
])("the commands under %j do what the page says", async (title, lastOutput) => {
  const origin = tempProject({ files: { "code.txt": "code" } });
  origin.commitAll();
  const url = origin.bare();
  origin.git("push", "-q", url, "main");
  const blocks = [
    ...SECTIONS.find((section) => section.startsWith(title)).matchAll(/```sh\n# \w+ the (\w+)\n([^`]*)```/g),
  ];
  const machines = new Map([...new Set(blocks.map(([, who]) => who))].map((who) => [who, origin.machine(who, url)]));
  let result = null;
  for (const [, who, script] of blocks) {
    const machine = onPath(machines.get(who));
    machine.git("config", "user.name", who);
    machine.git("config", "user.email", `${who}@example.com`);
    result = await machine.exec("bash", ["-ec", script.replaceAll(" && ", "\n")]);
    expect(result.code, `${script}${result.stderr}`).toBe(0);
  }
  expect(result.stdout).toMatch(lastOutput);
});

import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { author } from "../bench/corpus.js";
import { tempProject } from "../support/project.js";

test("what a command works out while git checks a large store is thrown away if a file has changed", async () => {
  const project = tempProject();
  const { sentence } = author(5);
  const animals = ["walrus", "ocelot", "gibbon", "marmot"];
  const planted = animals.map((name) => ({ body: `The ${name} limit is 10 MB.`, applies: [`${name}.ts`] }));
  await project.importLines([...Array.from({ length: 1600 }, sentence), ...planted]);
  // Git is told only of files that changed in an earlier second.
  await setTimeout(2100);
  const paths = {};
  for (const name of animals) paths[name] = (await project.json("search", name))[0].path;
  expect(project.has(".lerim/index/git-check")).toBe(true);

  const editInPlace = (name) => {
    const { atime, mtime } = fs.statSync(paths[name]);
    fs.writeFileSync(paths[name], project.read(paths[name]).replaceAll("10 MB", "50 MB"));
    fs.utimesSync(paths[name], atime, mtime);
  };
  const hook = async (event) => (await project.pipe(JSON.stringify({ cwd: project.cwd, ...event }), "hook")).stdout;
  editInPlace("walrus");
  expect(await project.out("search", "walrus")).toContain("The walrus limit is 50 MB.");
  editInPlace("ocelot");
  expect(await hook({ hook_event_name: "UserPromptSubmit", prompt: "ocelot limit" })).toContain("limit is 50 MB.");
  editInPlace("gibbon");
  const read = { tool_name: "Read", tool_input: { file_path: project.path("gibbon.ts") } };
  expect(await hook({ hook_event_name: "PreToolUse", ...read })).toContain("The gibbon limit is 50 MB.");
  editInPlace("marmot");
  expect((await project.json("remember", "The marmot limit is 50 MB.")).status).toBe("duplicate");
});

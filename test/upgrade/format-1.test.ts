// format-1/ holds what lerim 0.1.0 (commit 230e0b1) wrote, as `git fast-export` streams, and what it answered.
import fs from "node:fs";
import { expect, test } from "vitest";
import { connectClient } from "../support/mcp.js";
import { onPath, tempProject } from "../support/project.js";

const released = (name) => fs.readFileSync(new URL(`format-1/${name}`, import.meta.url), "utf8");

async function releasedProject() {
  const project = onPath(tempProject({ now: "2026-03-13T10:00:00Z", files: { ".git/info/exclude": "/.lerim/\n" } }));
  project.git("init", "-q", "-b", "main", ".lerim");
  for (const [place, stream] of [
    [project, "project.git.txt"],
    [project.inStore, "store.git.txt"],
  ]) {
    await place.exec("git", ["fast-import", "--quiet"], { input: released(stream) });
    place.git("reset", "-q", "--hard");
  }
  return project;
}

test("a store of format 1 gives the answers that it gave, and takes new writes", async () => {
  const project = await releasedProject();
  for (const [command, answer] of Object.entries(JSON.parse(released("answers.json"))))
    expect(await project.json(...command.split(" ")), command).toMatchObject(answer);
  expect(await project.json("check")).toMatchObject({ ok: true, errors: [], warnings: [] });

  const before = project.inStore.git("rev-parse", "HEAD");
  const { closed } = await project.json("remember", "The cache lifetime is 45 minutes.");
  expect(closed.map(({ body }) => body)).toEqual(["The cache lifetime is 30 minutes."]);
  expect(project.inStore.git("diff", "--name-status", before, "--", "memory")).toMatch(/^A\t[^\n]+$/);
});

test.each([
  [".claude/settings.json", "SessionStart", "UserPromptSubmit"],
  [".codex/hooks.json", "SessionStart", "UserPromptSubmit"],
  [".gemini/settings.json", "SessionStart", "BeforeAgent"],
  [".cursor/hooks.json", "sessionStart", "beforeSubmitPrompt"],
])("the hooks that it wrote in %s still answer", async (file, ...events) => {
  const project = await releasedProject();
  const { hooks } = JSON.parse(project.read(file));
  let told = "";
  for (const event of events) {
    const [entry] = hooks[event];
    const input = { hook_event_name: event, session_id: "one", prompt: "What is the cache lifetime?" };
    const { command } = entry.hooks?.[0] ?? entry;
    told += (await project.exec("sh", ["-c", command], { input: JSON.stringify(input) })).stdout;
  }
  expect(told).toContain("Deploys wait for a green build.");
  expect(told).toContain("The cache lifetime is 30 minutes.");
});

test("the MCP server that it registered still answers", async () => {
  const project = await releasedProject();
  const { command, args } = JSON.parse(project.read(".mcp.json")).mcpServers.lerim;
  expect(command).toBe("lerim");
  const { client, call } = await connectClient(project, { args: args.slice(1) });
  const { results } = await call("search", { query: "cache lifetime" });
  await client.close();
  expect(results[0].body).toBe("The cache lifetime is 30 minutes.");
});

import { expect, onTestFinished, test } from "vitest";
import { connectClient } from "../support/mcp.js";
import { committed, expectHealthy, FAKE_TOKEN, tempProject } from "../support/project.js";

async function connect(place, options) {
  const connection = await connectClient(place, options);
  onTestFinished(() => connection.client.close());
  return connection;
}

test("every tool does its job, and the server sees other processes", async () => {
  const project = tempProject();
  const { client, call } = await connect(project);
  expect((await client.listTools()).tools.map(({ name }) => name.slice(6))).toEqual([
    "search",
    "show",
    "remember",
    "add",
    "forget",
    "supersede",
    "keep",
    "edit",
    "review",
    "history",
    "habit",
    "context_brief",
    "working_memory",
    "hook",
  ]);
  expect(client.getInstructions()).toMatch(/^(?=[\s\S]{0,2000}$)[\s\S]*supersede[\s\S]*global/);

  const { memory: old } = await call("remember", { text: "We deploy by hand." });
  const { memory, closed } = await call("remember", { text: "CI ships every merge.", supersedes: old.id });
  expect([memory.source, closed[0].id]).toEqual(["mcp", old.id]);
  expect((await call("search", { query: "deploy" })).results).toEqual([]);
  expect((await call("search", { query: "deploy", asOf: old.created, limit: 1 })).results).toMatchObject([
    { id: old.id },
  ]);
  expect((await call("history", { id: old.id })).chain).toHaveLength(2);
  expect((await call("remember", { text: "I like tabs.", scope: "global" })).memory.scope).toBe("global");
  await call("add", { title: "Queue", body: "Jobs live in Postgres. ".repeat(200), primitive: "decision" });
  expect((await call("search", { query: "postgres" })).results).toMatchObject([{ truncated: true }]);
  await call("habit", { name: "latency", value: 4.5, unit: "ms" });
  expect([(await call("habit")).habits.length, (await call("habit", { name: "latency" })).readings.length]).toEqual([
    1, 1,
  ]);
  expect((await call("forget", { id: memory.id, why: "incident-7" })).closed.why).toBe("incident-7");
  await project.remember("Written elsewhere.");
  expect(await call("context_brief")).toMatch(/Queue[\s\S]*Written elsewhere[\s\S]*I like tabs/);
  expect(await call("working_memory")).toContain("incident-7");
  expect((await call("remember", { text: `Use ${FAKE_TOKEN}` })).error).toMatch(/policy/);
  expect((await call("search", { query: "x", as_of: "7d" })).error).toMatch(/as_of/);
});

test("20 calls in one turn are 20 commits", async () => {
  const project = tempProject();
  const { call } = await connect(project);
  await Promise.all(Array.from({ length: 20 }, (_, i) => call("remember", { text: `Call ${i} ran.` })));
  expect(committed(project)).toHaveLength(20);
  expectHealthy(project);
});

test("the project comes from a flag, a variable or the client's root, and is never guessed", async () => {
  const project = tempProject();
  const [away, other] = [project.in(".."), project.machine("other")];
  const write = async (place, options) => (await connect(place, options)).call("remember", { text: "Where am I?" });
  expect((await write(away)).error).toMatch(/does not know which project/);
  expect((await write(away, { roots: [project.cwd, other.cwd] })).error).toMatch(/does not know/);
  expect((await write(away.with({ LERIM_PROJECT: "unexpanded" }))).error).toMatch(/No project or folder/);
  expect([project.has(".lerim"), project.has(`${project.home}/.lerim`)]).toEqual([false, false]);
  for (const written of [
    await write(away, { args: ["--project", project.cwd] }),
    await write(away.with({ CLAUDE_PROJECT_DIR: project.cwd })),
    await write(other, { roots: [project.cwd] }),
  ]) {
    expect(written.memory.path).toContain(project.path(".lerim"));
  }
});

test("calls that are piped in are answered before the server exits", async () => {
  const project = tempProject();
  const messages = [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "pipe", version: "1" } },
    },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "lerim_remember", arguments: { text: "Piped." } } },
  ];
  const { code, stdout } = await project.pipe(
    messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join(""),
    "mcp",
  );
  expect([code, JSON.parse(stdout.trim().split("\n").at(-1)).result.structuredContent?.status]).toEqual([0, "added"]);
});

test("a habit's arguments are used or refused, never dropped", async () => {
  const project = tempProject({ now: "2031-03-01T00:00:00Z" });
  const { call } = await connect(project);
  expect((await call("habit", { name: "build", value: 1, asOf: "7d" })).error).toMatch(/"asOf" goes without/);
  expect((await call("habit", { name: "build", value: 2, at: "2031-02-01T00:00Z" })).at).toMatch(/^2031-02-01/);
  expect((await call("habit", { name: "build", every: "1d" })).error).toMatch(/"every" goes with a/);
  await call("habit", { name: "build", value: 3, scope: "global" });
  for (const [scope, value] of [
    ["project", 2],
    ["global", 3],
  ]) {
    expect((await call("habit", { name: "build", scope })).readings).toMatchObject([{ value }]);
    expect((await call("habit", { scope })).habits).toMatchObject([{ value }]);
  }
});

test("replies say a claim once, and a long list is cut with a count", async () => {
  const reading = (i) => JSON.stringify({ habit: "size", value: i, at: new Date(1e12 + i * 1000).toISOString() });
  const series = Array.from({ length: 1000 }, (_, i) => reading(i)).join("\n");
  const project = tempProject({ files: { ".lerim/memory/habits/size/all.jsonl": series } });
  const { call } = await connect(project);
  await call("remember", { text: "Jobs live in Postgres." });
  expect(JSON.stringify(await call("search", { query: "jobs" })).match(/postgres/gi)).toHaveLength(1);
  await call("add", { title: "Long", body: `${"Filler.\n".repeat(400)}The needle is last.` });
  expect((await call("search", { query: "needle" })).results).toMatchObject([
    { title: "Long", truncated: true, match: { text: "The needle is last." } },
  ]);
  const { readings, leftOut } = await call("habit", { name: "size" });
  expect(JSON.stringify(readings).length).toBeLessThan(41_000);
  expect([readings.at(-1).value, Number.parseInt(leftOut, 10)]).toEqual([999, 1000 - readings.length]);
});

test("hints name tools and their arguments, not commands and flags", async () => {
  const { call } = await connect(tempProject());
  const { memory } = await call("remember", { text: "I like tabs.", scope: "global" });
  for (const [name, input, hint] of [
    ["remember", { text: "I like spaces.", supersedes: memory.id }, 'with scope "global",'],
    ["history", { id: "nothing" }, "Run lerim_search (query) to"],
    ["habit", { name: "nothing" }, "lerim_habit lists them; lerim_habit (name, value) starts one"],
  ])
    expect((await call(name, input)).error).toContain(hint);
});

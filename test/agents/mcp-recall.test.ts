import { expect, onTestFinished, test } from "vitest";
import { connectClient } from "../support/mcp.js";
import { tempProject } from "../support/project.js";

async function connect(place) {
  const connection = await connectClient(place);
  onTestFinished(() => connection.client.close());
  return connection;
}

test("the tools ask for situations, and find by them", async () => {
  const { client, call } = await connect(tempProject());
  const instructions = client.getInstructions();
  expect(instructions.split("\n")[0]).toMatch(/lerim_search before.*lerim_remember when/);
  expect(Buffer.byteLength(instructions)).toBeLessThanOrEqual(2000);
  const { inputSchema } = (await client.listTools()).tools.find(({ name }) => name === "lerim_remember");
  expect(inputSchema).toMatchObject({
    type: "object",
    additionalProperties: false,
    required: ["text"],
    properties: { when: { type: "array" }, applies: { type: "array" }, pinned: { type: "boolean" } },
  });
  expect(JSON.stringify(inputSchema)).not.toMatch(/anyOf|null/);

  const text = "Run the generator. It is quick. Commit what it writes.";
  expect(await call("remember", { text })).toMatchObject({
    memory: { body: text },
    advice: expect.stringMatching(/No when or applies/),
  });
  const { memory, advice, notes } = await call("remember", { text, when: ["add a field"], applies: ["*.proto"] });
  expect([advice, notes]).toEqual([
    undefined,
    [expect.stringContaining("in place"), expect.stringContaining("No file matches")],
  ]);
  expect((await call("search", { path: "api/user.proto" })).results).toMatchObject([{ id: memory.id }]);
  expect(await call("show", { id: memory.id })).toMatchObject({ body: text, when: ["add a field"] });
  expect((await call("search")).error).toMatch(/query is empty/);
});

test("arguments are taken as models spell them", async () => {
  const { call } = await connect(tempProject({ files: { "x.ts": "export {};\n" } }));
  for (const [i, [given, stored]] of [
    [{ tags: "a,b" }, { tags: ["a", "b"] }],
    [{ tags: '["a"]' }, { tags: ["a"] }],
    [{ tags: ["#a"] }, { tags: ["a"] }],
    [{ cite: "x.ts" }, { cites: [{ path: "x.ts" }] }],
    [
      { when: "sort, then merge", applies: '["x.ts"]' },
      { when: ["sort, then merge"], applies: ["x.ts"] },
    ],
    [{ pinned: "true", supersedes: null, scope: "", tags: null }, { pinned: true }],
  ].entries())
    expect((await call("remember", { text: `Call number${i} ran.`, ...given })).memory).toMatchObject(stored);
  expect((await call("search", { query: "call", limit: "3", asOf: null })).results).toHaveLength(3);
  expect((await call("search", { query: "call", limit: "many" })).error).toMatch(/limit/);
});

test("every reply is bounded and cut between characters", async () => {
  const id = (i) => i.toString(16).padStart(12, "a");
  const file = (i, keys, body) => [
    `.lerim/memory/learnings/n${i}.md`,
    `---\nid: "${id(i + 4096)}"\ntitle: Note\ncreated: ${new Date(1e12 + i * 1000).toISOString()}\n${keys}---\n${body}\n`,
  ];
  const long = `Needle ${"x".repeat(1992)}${"😀".repeat(50_000)}`;
  const chain = Array.from({ length: 200 }, (_, i) =>
    file(i, i ? `supersedes: ["${id(i + 4095)}"]\n` : "", `Step ${i} ${"words ".repeat(80)}`),
  );
  const project = tempProject({ files: Object.fromEntries([...chain, file(200, "", long)]) });
  const { call } = await connect(project);
  const bounded = async (name, input) => {
    const reply = await call(name, input);
    expect(Buffer.byteLength(JSON.stringify(reply)), name).toBeLessThan(48_000);
    expect(JSON.stringify(reply), name).not.toMatch(/\\ud[89a-f]/);
    return reply;
  };
  const [last, big] = [id(4295), id(4296)];
  expect((await bounded("search", { query: "needle" })).results).toMatchObject([{ truncated: true }]);
  const history = await bounded("history", { id: last });
  expect([history.chain.at(-1).id, Number.parseInt(history.leftOut, 10)]).toEqual([last, 200 - history.chain.length]);
  expect((await bounded("history", { id: big })).chain).toMatchObject([{ id: big, truncated: true }]);
  let whole = "";
  for (let offset = 0; offset !== undefined; ) {
    const { body, nextOffset } = await bounded("show", { id: big, offset });
    [whole, offset] = [whole + body, nextOffset];
  }
  expect(whole).toBe(long);
  await bounded("context_brief", { budget: 1e7 });
  await bounded("add", { title: "Again", body: `${long}!` });
  await bounded("forget", { id: big, why: "too long" });
  await bounded("working_memory");
  expect((await bounded("show", { id: long })).error).toMatch(/No memory/);
});

test("in a worktree of a tracked store, writes go to the worktree", async () => {
  const project = tempProject({ files: { ".lerim/lerim.json": '{"format":1,"layout":"tracked"}' } });
  project.commitAll();
  project.git("worktree", "add", "-q", "../branch");
  const { call } = await connect(project.in("../branch").with({ CLAUDE_PROJECT_DIR: project.cwd }));
  expect((await call("remember", { text: "On the branch." })).memory.path).toContain(project.path("../branch/.lerim"));
});

test("no tool can purge, reset or reach a remote", async () => {
  const project = tempProject();
  const store = await project.open();
  const { memory } = await store.remember("Kept for good.");
  await store.remote({ url: project.bare() });
  const before = project.inStore.git("rev-parse", "HEAD");
  const [wrong, older] = [await project.remember("Wrong."), await project.remember("Older.")];
  const trace = project.path("../git-trace");
  const { client, call } = await connect(project.with({ GIT_TRACE: trace }));
  const calls = {
    search: { query: "kept", path: ".", asOf: "HEAD" },
    show: { id: memory.id },
    remember: { text: "Another." },
    add: { title: "More", body: "Text." },
    forget: { id: wrong.id, why: "wrong" },
    supersede: { old: older.id, new: memory.id },
    keep: { ids: [memory.id] },
    edit: { edits: [{ id: memory.id, tags: ["a"] }] },
    review: {},
    history: { id: memory.id },
    habit: { name: "size", value: 1 },
    context_brief: {},
    working_memory: {},
  };
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name.slice(6))).toEqual([...Object.keys(calls), "hook"]);
  for (const [name, input] of Object.entries(calls)) {
    expect((await call(name, input)).error, name).toBeUndefined();
    for (const key of ["purge", "reset", "push"])
      expect((await call(name, { ...input, [key]: true })).error).toContain(key);
  }
  expect(project.read(trace)).toMatch(/built-in: git/);
  expect(project.read(trace)).not.toMatch(/built-in: git (push|fetch|pull|clone|ls-remote|gc|prune|reflog)\b/);
  expect(project.in("../remote.git").git("for-each-ref")).toBe("");
  expect(project.inStore.git("rev-list", "HEAD")).toContain(before);
  expect(project.read(memory.path)).toContain("Kept for good.");
});

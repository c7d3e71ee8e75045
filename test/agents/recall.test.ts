import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";

/** A project with these memories, and a function that gives the texts that an event brings to one conversation. */
async function withMemories(lines, files = {}) {
  const project = tempProject({ files });
  await project.importLines(lines);
  const notes = [];
  const store = await project.open({ onNote: (note) => notes.push(note) });
  const bodies = lines.map((line) => line.body ?? line);
  const send = async (event) => {
    const context = (await store.context({ conversation: "one", event: "tool", ...event })) ?? "";
    return context.split("\n").flatMap((line) => bodies.filter((body) => line.includes(body)));
  };
  return {
    project,
    store,
    notes,
    send,
    ask: (prompt, more = {}) => send({ event: "prompt", prompt, conversation: undefined, ...more }),
  };
}

test("a file brings at most three memories, the narrowest first, each once", async () => {
  const { project, send } = await withMemories([
    { body: "Handlers return typed errors.", applies: ["src/api/**"] },
    { body: "Imports name their extension.", applies: ["**/*.ts"] },
    { body: "The user route is rate limited.", applies: ["src/api/user.ts"] },
    { body: "Nothing here reads the clock.", applies: ["src/**"] },
    { body: "Pages are written in British English.", applies: ["docs/**"] },
  ]);
  expect(await send({ read: [project.path("src/api/user.ts")] })).toEqual([
    "The user route is rate limited.",
    "Handlers return typed errors.",
    "Nothing here reads the clock.",
  ]);
  expect(await send({ edited: ["user.ts"], folder: project.path("src/api") })).toEqual([
    "Imports name their extension.",
  ]);
  expect(await send({ edited: ["src/api/user.ts"] })).toEqual([]);
  expect(await send({ read: ["/elsewhere/docs/a.md", "../docs/a.md"] })).toEqual([]);
  expect(await send({ read: ["src/api/user.ts"], conversation: "two" })).toHaveLength(3);
});

test("broad memories wait for the next prompt once a task has had its share, and a file's own never do", async () => {
  const rules = ["tabs", "quotes", "docstrings", "logging", "imports", "globals", "floats", "threads"];
  const { send } = await withMemories([
    ...rules.map((rule) => ({ body: `Mind ${rule}.`, applies: ["**/*.py"] })),
    { body: "The settings module is frozen.", applies: ["settings.py"] },
  ]);
  const counts = [];
  for (const file of ["a.py", "b.py", "c.py", "settings.py"]) counts.push((await send({ edited: [file] })).length);
  expect(counts).toEqual([3, 2, 0, 1]);
  await send({ event: "prompt", prompt: "go on" });
  expect(await send({ edited: ["a.py"] })).toHaveLength(3);
});

test("among a file's memories, those that fit the request come first", async () => {
  const fillers = ["tabs", "quotes", "logging", "imports"].map((rule) => ({
    body: `Mind ${rule}.`,
    applies: ["**/*.py"],
  }));
  const { send } = await withMemories([
    { body: "Pass an encoding whenever text is opened.", applies: ["**/*.py"] },
    ...fillers,
  ]);
  const all = [
    ...(await send({
      event: "prompt",
      prompt: "the report has mojibake, maybe an encoding matter on the Windows runners",
    })),
    ...(await send({ edited: ["a.py"] })),
  ];
  expect(all[0]).toBe("Pass an encoding whenever text is opened.");
});

test("a command brings memories by each part of its chain, by the files it names, and by its errors", async () => {
  const { send, notes } = await withMemories([
    { body: "Only CI applies infrastructure.", commands: ["terraform apply"] },
    "Run `make gen` after editing `api/user.proto`.",
    "Seeds need `db reset --hard` first.",
    '"too many clients already" means a leaked pool.',
  ]);
  expect(await send({ command: "cd infra && terraform apply", explain: true })).toEqual([
    "Only CI applies infrastructure.",
  ]);
  expect(notes).toEqual([expect.stringMatching(/^\w{8} came because it is for terraform apply\.$/)]);
  expect(await send({ command: "cd api; sed -n 1,9p user.proto" })).toHaveLength(1);
  expect(await send({ command: "db reset" })).toHaveLength(1);
  const output = "FATAL: sorry, too many clients already";
  expect(await send({ command: "cat notes", output })).toEqual([]);
  expect(await send({ command: "psql", output, failed: false })).toEqual([]);
  expect(await send({ command: "psql", output })).toHaveLength(1);
});

test("a closed memory, and one that the opening gave, do not come with a file", async () => {
  const { store, send } = await withMemories([
    { body: "Lock files are never edited.", applies: ["*.lock"], pinned: true },
    { body: "Lock files are sorted.", applies: ["*.lock"] },
  ]);
  await store.forget((await store.search("sorted"))[0].id, { why: "wrong" });
  expect(await send({ event: "start", cause: "startup" })).toEqual(["Lock files are never edited."]);
  expect(await send({ read: ["yarn.lock"] })).toEqual([]);
  expect(await send({ event: "start", cause: "resume" })).toEqual([]);
});

test("a request finds a memory by `when`, which is never shown", async () => {
  const body = "Regenerate the stubs after editing a schema.";
  const { store, ask } = await withMemories([
    { body, when: ["add a field to users", "rename a column"] },
    "The queue is NATS.",
  ]);
  expect(await ask("add a middle name field to users")).toEqual([body]);
  expect(await store.context({ event: "prompt", prompt: "rename the email column" })).not.toContain("column");
  expect((await store.search("rename column"))[0].match.text).toBe(body);
  expect(await ask("looks good, still broken though")).toEqual([]);
});

test("a cited file finds its memory, in a search and in a prompt", async () => {
  const { project, store } = await withMemories(["The queue is NATS."], { "src/worker.ts": "run();\n" });
  await project.remember("Never dispose the context mid-stream.", "--cite", "src/worker.ts");
  expect(await project.found("worker.ts")).toEqual(["Never dispose the context mid-stream."]);
  for (const prompt of ["worker.ts", "could you tidy up the naming in @src/worker.ts, it has become a mess."])
    expect(await store.context({ event: "prompt", prompt })).toMatch(/Never dispose.*src\/worker\.ts/);
});

test("stack frames, commit prefixes and an agent's notices bring nothing of their own", async () => {
  const about = "ECONNREFUSED on start means that the database container is down.";
  const { ask } = await withMemories([
    "Code lives in src/ only.",
    "Use python 3.12 for scripts.",
    "The agent runs as a daemon.",
    "Uploads retry twice.",
    about,
  ]);
  const trace =
    'Traceback (most recent call last):\n  File "/usr/lib/python/src/agent.py", line 3, in run\n    agent.run()\n';
  expect(await ask(`${trace}KeyError: 'name'`)).toEqual([]);
  expect(await ask("Error: connect ECONNREFUSED\n    at run (/app/src/agent.js:1:2)")).toEqual([about]);
  expect(await ask("fix(agent): retry uploads")).toEqual(["Uploads retry twice."]);
  expect(await ask("<task-notification>The agent finished in src/ with python</task-notification>")).toEqual([]);
});

test("four paraphrases of one lesson take one place", async () => {
  const { ask } = await withMemories([
    "Run the migrations before starting the API server.",
    "Before starting the API server, run the migrations.",
    "Always run migrations before you start the API server.",
    "The migrations must be run before the API server starts.",
  ]);
  expect(await ask("migrations before the API server starts?")).toHaveLength(1);
});

test("inside a package, another package's memories stay out", async () => {
  const [api, web] = [
    "The dev server listens on port 3001, see `npm start`.",
    "The dev server listens on port 5173, see `npm start`.",
  ];
  const { project, ask, send } = await withMemories(
    [
      { body: api, applies: ["packages/api/**"] },
      { body: web, applies: ["packages/web/**"] },
    ],
    { "packages/api/package.json": "{}", "packages/web/package.json": "{}" },
  );
  expect(await ask("which port does the dev server use?", { folder: project.path("packages/web") })).toEqual([web]);
  expect(await send({ command: "cd packages/api && npm start" })).toEqual([api]);
});

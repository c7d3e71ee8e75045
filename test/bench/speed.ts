import { connectClient } from "../support/mcp.js";
import { BIN } from "../support/sandbox.js";
import { author } from "./corpus.js";
import { startServer, timeColdCall, timeWarmCalls } from "./mcp.js";
import { operations } from "./operations.js";
import { peerCases } from "./peers.js";
import { realAuthor } from "./real-corpus.js";
import { sharingCases } from "./sharing.js";
import { fill, inProject, memories } from "./stores.js";
import { peakMegabytes, printTable, ratio, timeCall, timeLerim } from "./timing.js";

const FEW = { runs: 3, warmUps: 1 };

/** How each interface runs an operation: the key that spells it, and what times that. */
function interfaces(project, call) {
  const warmCall = async (tool, input) => {
    const { error } = await call(tool, input);
    if (error) throw new Error(error);
  };
  return {
    CLI: ["cli", (spell) => timeLerim(project, spell())],
    "MCP, cold": [
      "mcp",
      (spell, [tool, input] = spell()) => timeColdCall(project, [BIN, "mcp"], `lerim_${tool}`, input),
    ],
    "MCP, warm": ["mcp", (spell) => timeCall(() => warmCall(...spell()))],
    "Library, warm": ["library", timeCall],
  };
}

/** What an agent sends a hook. Each event is of a new conversation, which has been told nothing. */
function hookEvents(project, { query, sentence, path }) {
  let conversations = 0;
  const event = (name, fields) => ({
    hook_event_name: name,
    session_id: `bench-${conversations++}`,
    cwd: project.cwd,
    ...fields,
  });
  return {
    prompt: () => event("UserPromptSubmit", { prompt: `${query()}?` }),
    "prompt of five sentences": () =>
      event("UserPromptSubmit", { prompt: Array.from({ length: 5 }, sentence).join(" ") }),
    tool: () => event("PreToolUse", { tool_name: "Read", tool_input: { file_path: project.path(path()) } }),
    "session-start": () => event("SessionStart"),
  };
}

function hookCases(project, events) {
  const run = (next) => () => timeLerim(project, ["hook"], JSON.stringify(next()));
  return Object.fromEntries(Object.entries(events).map(([name, next]) => [name, run(next)]));
}

function serverCases(project, { prompt, tool }, { query }, first) {
  const run = (next) => () => timeWarmCalls(project, [BIN, "mcp"], next, first);
  return {
    search: run(() => ["lerim_search", { query: query() }]),
    "prompt hook": run(() => ["lerim_hook", prompt()]),
    "tool hook": run(() => ["lerim_hook", tool()]),
  };
}

/** A server's resident megabytes after so many searches. */
async function serverMegabytes(project, { query }, calls) {
  const { call, megabytes, stop } = await startServer(project, [BIN, "mcp"]);
  try {
    for (let i = 0; i < calls; i++) await call("lerim_search", { query: query() });
    return megabytes();
  } finally {
    stop();
  }
}

/** Times everything on one store. `record(table, name, measure)` is asked for each figure. */
async function timeStore(project, size, writer, record, wanted) {
  const words = writer(-size);
  const store = await project.open({ watch: true });
  const [{ id }] = await store.list({ limit: 1 });
  for (let i = 0; i < 20; i++) await store.recordReading(`habit-${i % 5}`, i);
  const timed = (table, name, run, few) =>
    record(table, name, () => ratio(project, run, few ? FEW : size > 10_000 ? { runs: 5, warmUps: 2 } : {}));
  const timeAll = async (table, cases, few) => {
    for (const [name, run] of Object.entries(cases)) await timed(table, name, run, few);
  };

  // The first reads of a large store write git's index and check the whole digest.
  for (let i = 0; i < 3; i++) await project.out("search", words.query());
  await record("Peak memory, MB", "search", () => peakMegabytes(project, ["search", words.query()]));
  for (const calls of [2000, 10_000])
    await record("Server memory, MB", `${calls} searches`, () => serverMegabytes(project, words, calls));
  const events = hookEvents(project, words);
  await timeAll("Hook", hookCases(project, events));
  await timeAll("Running server", serverCases(project, events, words), true);
  await timeAll("Server after 500 calls", serverCases(project, events, words, 500), true);
  if (wanted("Peers")) {
    const { cold, warm } = peerCases(project, memories(size, writer), words);
    await timeAll("Peers, cold", cold);
    await timeAll("Peers, warm", warm, true);
  }
  const { client, call } = await connectClient(project);
  try {
    for (const [name, operation] of Object.entries(operations({ project, store, id, ...words }))) {
      for (const [table, [key, time]] of Object.entries(interfaces(project, call))) {
        const run = async () => {
          const prepared = await operation.before?.();
          return time(() => operation[key](prepared));
        };
        if (operation[key]) await timed(table, name, run, operation.slow);
      }
    }
  } finally {
    await client.close();
  }
  if (wanted("Sharing")) await timeAll("Sharing", await sharingCases(project, words), true);
  await record("CLI", "memory reset", () =>
    ratio(project, () => timeLerim(project, ["memory", "reset", "--scope", "project", "--yes"]), {
      runs: 1,
      warmUps: 0,
    }),
  );
}

/** `only` is a pattern for "table: name". `real` fills the stores with real rules. */
export async function speed({ sizes, only = "", real }) {
  const writer = real ? realAuthor : author;
  const wanted = (label) => new RegExp(only).test(label);
  const tables = new Map();
  for (const [column, size] of sizes.entries()) {
    const record = async (table, name, measure) => {
      if (!wanted(`${table}: ${name}`)) return;
      const rows = tables.get(table) ?? tables.set(table, new Map()).get(table);
      const row = rows.get(name) ?? rows.set(name, [name]).get(name);
      row[column + 1] = await measure();
      console.error(`${size}\t${table}: ${name}\t${row[column + 1].toFixed(2)}`);
    };
    await inProject(async (project) => {
      await fill(project, size, writer);
      await timeStore(project, size, writer, record, wanted);
    });
  }
  console.log("\nTimes are multiples of `node -e 0`.");
  for (const [table, rows] of tables)
    printTable([table, ...sizes.map((size) => size.toLocaleString("en"))], [...rows.values()]);
}

import { connectClient } from "../support/mcp.js";
import { BIN } from "../support/sandbox.js";
import { author } from "./corpus.js";
import { timeColdCall } from "./mcp.js";
import { operations } from "./operations.js";
import { peerCases } from "./peers.js";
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

function hookCases(project, { query, sentence }) {
  let conversations = 0;
  const hook = (event, prompt) =>
    timeLerim(project, ["hook", event], JSON.stringify({ session_id: `bench-${conversations++}`, prompt }));
  return {
    prompt: () => hook("prompt", `${query()}?`),
    "prompt of five sentences": () => hook("prompt", Array.from({ length: 5 }, sentence).join(" ")),
    "session-start": () => hook("session-start"),
  };
}

/** Times everything on one store. `record(table, name, measure)` is asked for each figure. */
async function timeStore(project, size, record, wanted) {
  const words = author(-size);
  const store = await project.open();
  const [{ id }] = await store.list({ limit: 1 });
  for (let i = 0; i < 20; i++) await store.recordReading(`habit-${i % 5}`, i);
  const timed = (table, name, run, few) =>
    record(table, name, () => ratio(project, run, few ? FEW : size > 10_000 ? { runs: 5, warmUps: 1 } : {}));
  const timeAll = async (table, cases, few) => {
    for (const [name, run] of Object.entries(cases)) await timed(table, name, run, few);
  };

  await record("Peak memory, MB", "search", () => peakMegabytes(project, ["search", words.query()]));
  await timeAll("Hook", hookCases(project, words));
  if (wanted("Peers")) await timeAll("Peers", peerCases(project, memories(size), words));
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

/** `only` is a pattern for "table: name". */
export async function speed({ sizes, only = "" }) {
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
      await fill(project, size);
      await timeStore(project, size, record, wanted);
    });
  }
  console.log("\nTimes are multiples of `node -e 0`.");
  for (const [table, rows] of tables)
    printTable([table, ...sizes.map((size) => size.toLocaleString("en"))], [...rows.values()]);
}

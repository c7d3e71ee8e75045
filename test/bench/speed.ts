import { author } from "./corpus.js";
import { fill, inProject } from "./stores.js";
import { printTable, ratio, timeCall, timeLerim } from "./timing.js";

/** Each case gives the milliseconds of one run. `slow` ones are run less often. */
async function cases(project, size) {
  const { sentence, query } = author(-size);
  const cli = (...args) => timeLerim(project, args);
  const store = await project.open();
  const [{ id }] = await store.list({ limit: 1 });
  for (let i = 0; i < 20; i++) await store.recordReading(`habit-${i % 5}`, i);
  return {
    search: () => cli("search", query()),
    "memory list": () => cli("memory", "list"),
    show: () => cli("show", id),
    habit: () => cli("habit"),
    due: () => cli("due"),
    history: () => cli("history", id),
    "search --as-of": () => cli("search", query(), "--as-of", "2026-06-01"),
    "search --as-of, first time": {
      slow: () => [project.remove(".lerim/index/history"), cli("search", query(), "--as-of", "2026-06-01")][1],
    },
    consolidate: { slow: () => cli("consolidate") },
    status: () => cli("status"),
    remember: () => cli("remember", sentence()),
    "search after a write": () => [cli("remember", sentence()), cli("search", query())][1],
    "search with no digest": { slow: () => [project.remove(".lerim/index"), cli("search", query())][1] },
    "library search, warm": () => timeCall(() => store.search(query())),
    "library remember, warm": () => timeCall(() => store.remember(sentence())),
  };
}

export async function speed({ sizes, only }) {
  const rows = new Map();
  for (const [column, size] of sizes.entries()) {
    await inProject(async (project) => {
      await fill(project, size);
      for (const [name, run] of Object.entries(await cases(project, size))) {
        if (only && !new RegExp(only).test(name)) continue;
        const effort = run.slow ? { runs: 3, warmUps: 0 } : size > 10_000 ? { runs: 5 } : {};
        if (!rows.has(name)) rows.set(name, [name]);
        rows.get(name)[column + 1] = await ratio(project, run.slow ?? run, effort);
      }
    });
  }
  printTable(
    ["Times `node -e 0`", ...sizes.map((size) => size.toLocaleString("en"))],
    [...rows.values()].map((row) => Array.from(row)),
  );
}

import { simulate } from "../sharing/simulation.js";
import { author } from "./corpus.js";
import { fill, inProject } from "./stores.js";
import { printTable, ratio, timeLerim, timeProcess } from "./timing.js";

const SCHEDULES = 500;
const EFFORT = { runs: 7 };

export async function simulation() {
  for (let seed = 1; seed <= SCHEDULES; seed++) {
    await inProject((project) => simulate(project, seed)).catch((cause) => {
      throw new Error(`Schedule ${seed} failed.`, { cause });
    });
  }
  console.log(`\n${SCHEDULES} schedules of three clones converged.`);
}

/** Ten changes to a store of 10,000, through a bare repository on the same disk. */
export function sharing() {
  return inProject(async (a) => {
    await fill(a, 10_000);
    const [url, b] = [a.bare(), a.machine("b")];
    await a.out("remote", url);
    await a.out("push");
    await b.out("init", "--from", url);
    const [store, { sentence, query }] = [await a.open(), author(7)];
    const change = async () => {
      for (let i = 0; i < 10; i++) await store.remember(sentence());
    };
    const share = async () => [await change(), await store.push(), await b.out("memory", "list")];
    const git = (project, name) => timeProcess(project.inStore, "git", [name, "-q"]);
    const after = (prepare, measure) => ratio(a, async () => [await prepare(), measure()][1], EFFORT);
    const rows = [
      ["push", await after(change, () => timeLerim(a, ["push"])), await after(change, () => git(a, "push"))],
      ["pull", await after(share, () => timeLerim(b, ["pull"])), await after(share, () => git(b, "pull"))],
      [
        "first search after a pull",
        await after(
          async () => [await share(), await b.out("pull")],
          () => timeLerim(b, ["search", query()]),
        ),
        "",
      ],
      [
        "first search after a plain git pull",
        await after(
          async () => [await share(), git(b, "pull")],
          () => timeLerim(b, ["search", query()]),
        ),
        "",
      ],
      ["diff", await ratio(a, () => timeLerim(a, ["diff", "HEAD~10..HEAD"])), ""],
      ["check", await ratio(a, () => timeLerim(a, ["check"]), { runs: 3, warmUps: 0 }), ""],
    ];
    printTable(["Ten changes at 10,000, times `node -e 0`", "lerim", "git"], rows);
  });
}

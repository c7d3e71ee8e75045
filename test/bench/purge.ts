import { BIN } from "../support/sandbox.js";
import { fill, inProject } from "./stores.js";
import { printTable, runProcess } from "./timing.js";

/** Purges the oldest memory, which is the worst case: every commit after it is written again. */
export async function purge({ sizes }) {
  const rows = [];
  for (const size of sizes.filter((size) => size <= 10_000)) {
    await inProject(async (project) => {
      await fill(project, size);
      const { id } = (await project.json("memory", "list", "--limit", "100000")).at(-1);
      // The shell's `times` counts the git processes too.
      const script = ['"$@" >/dev/null && times', "sh", process.execPath, BIN, "purge", id, "--yes"];
      const { time, stdout } = runProcess(project, "sh", ["-c", ...script]);
      const cpu = [...`${stdout}`.matchAll(/(\d+)m([\d.]+)s/g)].reduce((sum, [, m, s]) => sum + m * 60 + Number(s), 0);
      rows.push([`${size}`, time / 1000, cpu]);
    });
  }
  console.log("\nPurging the oldest memory, at one commit a memory");
  printTable(["memories", "wall s", "CPU s"], rows);
}

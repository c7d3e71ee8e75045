import { execFileSync } from "node:child_process";
import { inProject, memories } from "./stores.js";
import { printTable } from "./timing.js";

const WRITES = 10_000;
const SAMPLE_EVERY = 100;

/** The disk space of `.git` as single writes fill a store, with no packing but lerim's own. */
export function growth() {
  return inProject(async (project) => {
    const store = await project.open();
    const sizes = [];
    for (const [i, { title, body, tags }] of memories(WRITES).entries()) {
      await (title ? store.add({ title, body }) : store.remember(body, { tags }));
      if (i % SAMPLE_EVERY !== SAMPLE_EVERY - 1) continue;
      // Packing runs meanwhile, and du fails when a file goes from under it.
      const used = execFileSync("sh", ["-c", "du -sk .git 2>/dev/null; true"], { cwd: project.inStore.cwd });
      sizes.push(Number.parseInt(used.toString(), 10) / 1024);
    }
    printTable(
      [`.git on disk, over ${WRITES.toLocaleString("en")} single writes`, "MB"],
      [
        ["At the end", sizes.at(-1)],
        ["The most seen", Math.max(...sizes)],
      ],
    );
  });
}

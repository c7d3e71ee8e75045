import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { expectHealthy, twoClones } from "../support/project.js";
import { BIN } from "../support/sandbox.js";
import { bodies, bytesBelow } from "../support/stores.js";
import { every } from "./fault-sweep.js";

const FAULT = fileURLToPath(new URL("fault.cjs", import.meta.url));
const CLAIMS = ["Yak.", "Zebra."];

/** Puts back the project and the remote, runs a command with a fault at each `stride`th operation, and yields. */
async function* faultyRuns({ a, b, url }, args, mode, stride) {
  const folders = [a.cwd, b.cwd, url];
  for (const folder of folders) fs.cpSync(folder, `${folder}-seed`, { recursive: true });
  const log = a.path("../fault.log");
  let step = Math.ceil(stride / 2);
  for (; ; step += stride) {
    for (const folder of [...folders, log]) a.remove(folder);
    for (const folder of folders) fs.cpSync(`${folder}-seed`, folder, { recursive: true });
    const faulty = a.with({ FAULT_AT: String(step), FAULT_MODE: mode, FAULT_LOG: log });
    const { code } = await faulty.exec(process.execPath, ["--require", FAULT, BIN, ...args], { detached: true });
    if (!fs.existsSync(log)) break;
    yield { code, where: `step ${step}: ${fs.readFileSync(log, "utf8")}` };
  }
  expect(step).toBeGreaterThan(40);
}

/** What the other clone answers once the first has sent all that it has. */
async function answersOfOther({ a, b }) {
  const store = await a.open();
  await store.pull();
  await store.push();
  await (await b.open()).pull();
  return bodies(b);
}

describe.each(["fail", "kill", "full"])("%s during", (mode) => {
  test("a reset", { timeout: 1_800_000 }, async () => {
    const clones = await twoClones(...CLAIMS);
    const { a } = clones;
    await a.remember("Unpushed okapi.");
    const reset = ["memory", "reset", "--yes", "--scope", "project"];
    for await (const { code, where } of faultyRuns(clones, reset, mode, every(17))) {
      const seen = await bodies(a);
      expect(code === 0 ? [[]] : [[], ["Unpushed okapi.", ...CLAIMS]], where).toContainEqual(seen);
      expect((await (await a.open()).remember("Next.")).status, where).toBe("added");
      expectHealthy(a);
      if (!seen.length) expect(bytesBelow(a, "."), where).not.toMatch(/okapi/i);
      // A reset is this clone's alone, and so must never reach another as deletions.
      expect(await answersOfOther(clones), where).toEqual([...new Set(["Next.", ...seen, ...CLAIMS])].sort());
    }
  });

  test("init --tracked", { timeout: 1_800_000 }, async () => {
    const clones = await twoClones(...CLAIMS);
    const { a } = clones;
    const head = a.inStore.git("rev-parse", "HEAD");
    for await (const { code, where } of faultyRuns(clones, ["init", "--tracked"], mode, every(3))) {
      const store = await a.open();
      expect(await bodies(a), where).toEqual(CLAIMS);
      const { layout } = await store.status();
      expect(code === 0 ? ["tracked"] : ["own", "tracked"], where).toContain(layout);
      expect((await store.remember("Next.")).status, where).toBe("added");
      if (layout === "own") {
        expectHealthy(a);
        expect(a.git("status", "--porcelain"), where).toBe("");
        expect(await answersOfOther(clones), where).toEqual(["Next.", ...CLAIMS]);
        continue;
      }
      const [kept] = fs.readdirSync(a.path(".lerim/workspace")).filter((name) => name.startsWith("own-history"));
      expect(a.git("--git-dir", `.lerim/workspace/${kept}`, "rev-parse", "HEAD"), where).toBe(head);
      a.commitAll();
      for (const folder of ["../teammate", "../teammate-home"]) a.remove(folder);
      expect(await bodies(a.machine("teammate", a.cwd)), where).toEqual(["Next.", ...CLAIMS]);
    }
  });
});

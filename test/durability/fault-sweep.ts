import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { committed, expectHealthy, tempProject } from "../support/project.js";
import { BIN } from "../support/sandbox.js";

const FAULT = fileURLToPath(new URL("fault.cjs", import.meta.url));

const WRITES = {
  "the first write": { before: [], args: ["remember", "Zebra."], adds: ["Zebra."] },
  "a later write": { before: ["Earlier."], args: ["remember", "Zebra."], adds: ["Zebra."] },
  "an import": { before: ["Earlier."], args: ["import", "../in.jsonl"], adds: ["Yak.", "Zebra."] },
};

/** Declares the tests that fail or kill a write at one file operation after another, `strideOf(write)` apart. */
export function testFaults(strideOf) {
  describe.each(["fail", "kill"])("%s at each operation of", (mode) => {
    test.each(Object.keys(WRITES))("%s", { timeout: 900_000 }, async (name) => {
      const { before, args, adds } = WRITES[name];
      const stride = strideOf(name);
      const seed = tempProject({ files: { "../in.jsonl": adds.map((body) => JSON.stringify({ body })).join("\n") } });
      for (const text of before) await seed.remember(text);
      const project = seed.in("../trial/project").write({ "../in.jsonl": seed.read("../in.jsonl") });
      const log = seed.path("../fault.log");
      let step = 1;
      for (; ; step += stride) {
        project.remove(".");
        fs.rmSync(log, { force: true });
        fs.cpSync(seed.cwd, project.cwd, { recursive: true });
        const faulty = project.with({ FAULT_AT: String(step), FAULT_MODE: mode, FAULT_LOG: log });
        const { code } = await faulty.exec(process.execPath, ["--require", FAULT, BIN, ...args], { detached: true });
        if (!fs.existsSync(log)) break;
        const where = `step ${step}: ${fs.readFileSync(log, "utf8")}`;

        const notes = [];
        const store = await project.open({ onNote: (note) => notes.push(note) });
        const live = async () => (await store.list()).map(({ body }) => body).sort();
        const seen = await live();
        expect(notes, where).toEqual([]);
        expect(seen, where).toEqual(expect.arrayContaining(code === 0 ? [...before, ...adds] : before));
        if (project.has(".lerim/.git"))
          expect(project.inStore.git("fsck", "--strict", "--no-dangling"), where).toBe("");

        expect((await store.remember("Next.")).status, `${where} ${notes}`).toBe("added");
        const whole = [...before, "Next.", ...adds];
        expect(seen.length > before.length ? [whole] : [whole, [...before, "Next."]], where).toContainEqual(
          await live(),
        );
        expect(committed(project), where).toHaveLength((await live()).length);
        expect(project.git("status", "--porcelain"), where).toBe("");
        expectHealthy(project);
      }
      expect(step).toBeGreaterThan(40);
    });
  });
}

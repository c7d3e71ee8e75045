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
  "a write that expires": { before: ["Earlier."], args: ["remember", "Zebra.", "--expires", "9d"], adds: ["Zebra."] },
};

/** Writes that add no memory. `state` is what each changes, which must be wholly as before or wholly as after. */
const CHANGES = {
  "an edit": {
    before: ["Earlier."],
    args: (ids) => ["edit", ...ids, "--text", "Zebra.", "--tags", "z", "--expires", "2099-01-01"],
    state: (store) =>
      store.list().then((all) => all.map(({ id, body, tags, expires }) => ({ id, body, tags, expires }))),
  },
  "a keep": {
    before: ["The frontend is React.", "The frontend is Vite."],
    args: (ids) => ["keep", ...ids],
    state: (store) => store.consolidate().then(({ live, mayReplace }) => [live, mayReplace.length]),
  },
};

/** The stride of a sweep that would take long in full. LERIM_EVERY_FAULT=1 runs it so, which takes hours. */
export const every = (stride) => (process.env.LERIM_EVERY_FAULT ? 1 : stride);

/** Runs a command on a fresh copy of `seed` with a fault at each `stride`th operation, and yields after each. */
export async function* faultyRuns(seed, project, args, mode, stride) {
  const log = seed.path("../fault.log");
  let step = 1;
  for (; ; step += stride) {
    project.remove(".");
    fs.rmSync(log, { force: true });
    fs.cpSync(seed.cwd, project.cwd, { recursive: true });
    const faulty = project.with({ FAULT_AT: String(step), FAULT_MODE: mode, FAULT_LOG: log });
    const { code } = await faulty.exec(process.execPath, ["--require", FAULT, BIN, ...args], { detached: true });
    if (!fs.existsSync(log)) break;
    yield { code, where: `step ${step}: ${fs.readFileSync(log, "utf8")}` };
  }
  expect(step).toBeGreaterThan(40);
}

/** Declares the tests that fail or kill a write at one file operation after another, `strideOf(write)` apart. */
export function testFaults(strideOf) {
  describe.each(["fail", "kill"])("%s at each operation of", (mode) => {
    test.each(Object.keys(WRITES))("%s", { timeout: 900_000 }, async (name) => {
      const { before, args, adds } = WRITES[name];
      const stride = strideOf(name);
      const seed = tempProject({ files: { "../in.jsonl": adds.map((body) => JSON.stringify({ body })).join("\n") } });
      for (const text of before) await seed.remember(text);
      const project = seed.in("../trial/project").write({ "../in.jsonl": seed.read("../in.jsonl") });
      for await (const { code, where } of faultyRuns(seed, project, args, mode, stride)) {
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
    });

    test.each(Object.keys(CHANGES))("%s", { timeout: 900_000 }, async (name) => {
      const { before, args, state } = CHANGES[name];
      const seed = tempProject();
      const ids = [];
      for (const text of before) ids.push((await seed.remember(text)).id);
      const [project, sound] = [seed.in("../trial/project"), seed.in("../sound/project")];
      fs.cpSync(seed.cwd, sound.cwd, { recursive: true });
      await sound.out(...args(ids));
      const [old, changed] = [await state(await seed.open()), await state(await sound.open())];
      expect(changed).not.toEqual(old);
      for await (const { code, where } of faultyRuns(seed, project, args(ids), mode, strideOf(name))) {
        const store = await project.open();
        const seen = await state(store);
        expect(code === 0 ? [changed] : [old, changed], where).toContainEqual(seen);
        await store.recordReading("next", 1);
        expect([seen, changed], where).toContainEqual(await state(store));
        expectHealthy(project);
      }
    });
  });
}

import fs from "node:fs";
import { expect, test } from "vitest";
import { editByHand, expectHealthy, twoClones } from "../support/project.js";
import { BIN } from "../support/sandbox.js";
import { bodies } from "./clones.js";

/** Pulls, and dies once `count` files have arrived. */
async function killedPull(machine, count) {
  machine.write({
    "../die.cjs": `const fs = require("node:fs"), { renameSync } = fs;
      let left = ${count};
      fs.renameSync = (from, to) => {
        if (to.includes("/memory/") && !left--) process.kill(process.pid, "SIGKILL");
        renameSync(from, to);
      };`,
  });
  expect((await machine.exec(process.execPath, ["--require", "../die.cjs", BIN, "pull"])).signal).toBe("SIGKILL");
}

const note = (name) => `memory/learnings/${name}.md`;

test("a killed pull of 3,000 notes does not revive one that its author deletes", { timeout: 120_000 }, async () => {
  const { a, b } = await twoClones();
  a.inStore.write(Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [note(`n${i}`), `Note ${i}`])));
  await a.out("push");
  await killedPull(b, 1500);
  expect(b.inStore.has(note("n0"))).toBe(true);
  a.inStore.remove(note("n0"));
  await a.out("push");
  expect((await b.json("pull")).committed).toEqual([]);
  expect((await b.json("push")).commits).toBe(0);
  expect([b.inStore.has(note("n0")), (await bodies(a, "pull")).length]).toEqual([false, 2999]);
});

test("a disk that fills during a pull leaves no cut-off text", async () => {
  const { a, b } = await twoClones("Shared.");
  const long = "A long line of text.\n".repeat(2000).trim();
  a.inStore.write({ [note("long")]: long });
  await a.out("push");
  b.write({ "../bin/git": `#!/bin/sh\ntrap '' XFSZ; ulimit -f 16\nPATH='${process.env.PATH}' exec git "$@"\n` });
  fs.chmodSync(b.path("../bin/git"), 0o755);
  const full = await b.with({ PATH: `${b.path("../bin")}:${process.env.PATH}` }).run("pull");
  expect(full).toMatchObject({ code: 1, stderr: expect.stringMatching(/unable to write/) });
  expect(await bodies(b)).toEqual(["Shared."]);
  expect(await bodies(b, "pull", "push")).toEqual([long, "Shared."]);
  expect(await bodies(a, "pull")).toEqual([long, "Shared."]);
});

async function halfPulled() {
  const clones = await twoClones("Zulu runs on Monday.");
  const { a, b, memories } = clones;
  a.inStore.write({ [note("a1")]: "First arrival", [note("a2")]: "Second arrival" });
  await editByHand(a, memories[0].id, "Monday", "Tuesday");
  await a.out("push");
  await killedPull(b, 1);
  return { ...clones, zulu: memories[0].path.replace(a.cwd, b.cwd) };
}

test("a read finishes a killed pull, and keeps an edit of what had arrived", async () => {
  const { a, b } = await halfPulled();
  b.inStore.write({ [note("a1")]: "First arrival, edited" });
  expect(await b.live()).toContain("Zulu runs on Tuesday.");
  expect((await b.json("push")).committed).toEqual([{ path: note("a1"), change: "edited" }]);
  expect(await bodies(a, "pull")).toEqual(["First arrival, edited", "Second arrival", "Zulu runs on Tuesday."]);
});

test("an edit of what a killed pull had not reached is merged with what comes", async () => {
  const { b, zulu } = await halfPulled();
  b.write({ [zulu]: b.read(zulu).replaceAll("Monday", "Friday") });
  expect((await b.json("pull")).committed).toHaveLength(1);
  expect(await bodies(b)).toEqual(["First arrival", "Second arrival", "Zulu runs on Friday.", "Zulu runs on Tuesday."]);
  expectHealthy(b);
});

test.each([
  ["reset", "--hard"],
  ["clean", "-fdx"],
  ["commit", "--allow-empty", "-m", "By hand"],
])("git %s after a killed pull loses nothing", async (...args) => {
  const { a, b } = await halfPulled();
  b.inStore.git(...args);
  expect((await b.json("pull")).committed).toEqual([]);
  expect(await bodies(b, "push")).toEqual(await bodies(a));
  expectHealthy(b);
});

test("pulls and pushes at once take turns", async () => {
  const { a, b } = await twoClones();
  await a.remember("From a.");
  await a.out("push");
  await b.remember("From b.");
  const results = await Promise.all(["pull", "push", "pull", "push"].map((name) => b.run(name)));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(await bodies(a, "pull")).toEqual(["From a.", "From b."]);
  expectHealthy(b);
});

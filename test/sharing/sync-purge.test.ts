import { expect, test } from "vitest";
import { expectHealthy, twoClones } from "../support/project.js";
import { allBytes, bodies, historyOf } from "./clones.js";

const KEPT = ["Alpha ran.", "Beta ran.", "Gamma ran."];
const PURGED = /quokka/i;

async function purgedOnA(...more) {
  const clones = await twoClones("Quokka is private.", ...more, ...KEPT);
  await clones.a.with({ GIT_AUTHOR_NAME: "Purger" }).out("purge", clones.memories[0].id, "--yes");
  return clones;
}

function expectErased({ a, b, url }, text = PURGED) {
  for (const bytes of [allBytes(a), allBytes(b), historyOf(a.in(url))]) expect(bytes.match(text)?.[0]).toBeUndefined();
  for (const clone of [a, b]) expectHealthy(clone);
}

test.each(["pull", "push"])("a %s erases another clone's purge, says so, and keeps unpushed work", async (name) => {
  const clones = await purgedOnA();
  const { a, b, memories } = clones;
  await b.remember("Pushed meanwhile.");
  await b.out("push");
  await b.remember("Unpushed work.");
  expect(await a.json("push")).toMatchObject({ replaced: ["main"] });
  const { stdout, stderr } = await b.run(name);
  expect(stdout).toMatch(new RegExp(`Purged \\(1\\)\\n.*${memories[0].id.slice(0, 8)}.*by Purger`));
  expect(stdout + stderr).not.toMatch(/quokka|force push/i);
  expect(await b.json("push")).toMatchObject({ replaced: [] });
  expect(await bodies(a, "pull")).toEqual([...KEPT, "Pushed meanwhile.", "Unpushed work."]);
  expectErased(clones);
});

test("two clones purge different things at once", async () => {
  const clones = await purgedOnA("Wombat is secret.");
  const { a, b, memories } = clones;
  await b.out("purge", memories[1].id, "--yes");
  await Promise.all([a.out("push"), b.out("push")]);
  expect([await bodies(a, "pull"), await bodies(b, "pull")]).toEqual([KEPT, KEPT]);
  expectErased(clones, /quokka|wombat/i);
});

test.each([
  [
    "merged",
    [
      ["pull", "-q", "--no-edit"],
      ["push", "-q"],
    ],
  ],
  ["forced", [["push", "-q", "--force"]]],
])("old history that plain git %s back is cleaned by the next push", async (_, commands) => {
  const clones = await purgedOnA();
  const { a, b, url } = clones;
  await a.out("push");
  await b.remember("Later work.");
  for (const args of commands) b.inStore.git(...args);
  expect(historyOf(a.in(url))).toMatch(PURGED);
  expect((await a.run("pull")).stderr).toMatch(/still holds purged text/);
  expect(await bodies(a, "push")).toEqual([...KEPT, "Later work."]);
  expect(await bodies(b, "push")).toEqual([...KEPT, "Later work."]);
  expectErased(clones);
});

test("proposal branches are replaced too, and their authors go on", async () => {
  const clones = await purgedOnA();
  const { a, b } = clones;
  await b.remember("Proposed work.");
  await b.out("propose", "idea");
  expect((await a.json("push")).replaced).toEqual(["main", "idea"]);
  await b.remember("More of it.");
  expect(await bodies(b, "push")).toEqual([...KEPT, "More of it.", "Proposed work."]);
  expectErased(clones);
});

test("a purge made on a proposal reaches the main branch, and the proposal's work does not", async () => {
  const clones = await twoClones("Quokka is private.", ...KEPT);
  const { a, b, memories } = clones;
  await a.remember("Proposed work.");
  await a.out("propose", "idea");
  await a.out("purge", memories[0].id, "--yes");
  await a.out("push");
  expect(await bodies(b, "pull")).toEqual(KEPT);
  await a.out("propose", "--done");
  expectErased(clones);
});

test("a protected branch is explained, and replaced once it may be", async () => {
  const clones = await purgedOnA();
  const { a, b, url } = clones;
  a.in(url).git("config", "receive.denyNonFastForwards", "true");
  expect(await a.run("push")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/main still holds purged text[\s\S]*protected/),
  });
  expect(await bodies(a, "pull")).toEqual(KEPT);
  a.in(url).git("config", "receive.denyNonFastForwards", "false");
  await a.out("push");
  await b.out("pull");
  expectErased(clones);
});

test("a purge of most of the store erases nothing unasked", async () => {
  const clones = await twoClones("Quokka one ran.", "Quokka two ran.", "Kept.");
  const { a, b, memories } = clones;
  await a.out("purge", memories[0].id, memories[1].id, "--yes");
  await a.out("push");
  for (const name of ["pull", "push"])
    expect(await b.run(name)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/erase 2 of 3[\s\S]*--allow-deletions/),
    });
  expect(await bodies(b)).toHaveLength(3);
  await b.out("pull", "--allow-deletions");
  expectErased(clones);
});

test("old history that was only fetched is erased, although the remote has been cleaned since", async () => {
  const clones = await purgedOnA();
  const { a, b } = clones;
  await a.out("push");
  await a.out("pull");
  b.inStore.git("push", "-q", "--force");
  a.inStore.git("fetch", "-q");
  a.inStore.git("push", "-q", "--force");
  for (const clone of [a, b]) await clone.out("pull");
  expectErased(clones);
});

test("a purge that plain git merged is still carried out, and told", async () => {
  const clones = await purgedOnA();
  const { a, b } = clones;
  await a.out("push");
  b.inStore.git("pull", "-q", "--no-edit");
  expect((await b.run("pull")).stderr).toMatch(/Erased \w+, purged by Purger/);
  expectErased(clones);
});

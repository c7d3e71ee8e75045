import { expect, test } from "vitest";
import { editByHand, expectHealthy, twoClones } from "../support/project.js";
import { bodies, historyOf, removeByForce } from "./clones.js";

const CLAIMS = ["Alpha ran.", "Beta ran.", "Gamma ran.", "Quokka is private."];

test.each([
  ["pulls and pushes", (b) => b.run("pull")],
  ["only pushes", (b) => b.run("push")],
  ["pulls with git first", (b) => [b.inStore.git("pull", "-q", "--no-edit", "-Xours"), b.run("push")][1]],
])("what a force push dropped is not sent again by a teammate who %s", async (_, first) => {
  const { a, b, url, memories } = await twoClones(...CLAIMS);
  await b.remember("Unpushed work.");
  await editByHand(b, memories[0].id, "ran", "walked");
  await editByHand(b, memories[3].id, "private", "quite private");
  await b.out("commit");
  removeByForce(a, memories[3].path);
  expect(await first(b)).toMatchObject({ code: 0, stderr: expect.stringMatching(/dropped 1 memory file.*--resend/) });
  await b.out("push");
  const left = ["Alpha walked.", "Beta ran.", "Gamma ran.", "Unpushed work."];
  expect([await bodies(a, "pull"), await bodies(b)]).toEqual([left, left]);
  expect(historyOf(a.in(url))).not.toMatch(/quokka/i);
  expectHealthy(b);

  await b.out("push", "--resend");
  expect(await bodies(a, "pull")).toEqual([...left, "Quokka is quite private."].sort());
  expect(b.inStore.git("for-each-ref", "refs/lerim/dropped")).toBe("");
});

test("a text that a force push took out of a file stays out", async () => {
  const { a, b, url, memories } = await twoClones("Alpha ran.", "Quokka is private.");
  a.write({ [memories[1].path]: a.read(memories[1].path).replaceAll("is private", "is reworded") });
  a.inStore.git("commit", "-qa", "--amend", "-m", "Add a note");
  a.inStore.git("push", "-q", "--force");
  await editByHand(b, memories[1].id, "Quokka", "The quokka");
  await b.out("push");
  expect(await bodies(b)).toEqual(["Alpha ran.", "Quokka is reworded."]);
  expect(historyOf(a.in(url))).not.toContain("is private");
});

test("a force push that drops most of the store is followed only when asked", async () => {
  const { a, b, url } = await twoClones("Alpha ran.", "Beta ran.");
  const other = a.machine("other").write({ "README.md": "Only this" });
  other.commitAll();
  other.git("push", "-q", "--force", url, "main");
  for (const name of ["pull", "push"])
    expect(await a.run(name)).toMatchObject({ code: 1, stderr: expect.stringMatching(/2 of 2[\s\S]*--resend/) });
  expect(await bodies(a)).toHaveLength(2);
  await b.out("pull", "--allow-deletions");
  expect(await bodies(b)).toEqual([]);
  await a.out("push", "--resend");
  expect(await bodies(b, "pull")).toEqual(["Alpha ran.", "Beta ran."]);
});

test("a deleted branch takes nothing from a clone, and is not put back unasked", async () => {
  const { a, url } = await twoClones("Alpha ran.");
  a.in(url).git("update-ref", "-d", "refs/heads/main");
  expect(await a.run("pull")).toMatchObject({ code: 0, stderr: expect.stringMatching(/deleted.*--resend/) });
  expect(await a.run("push")).toMatchObject({ code: 1, stderr: expect.stringMatching(/--resend/) });
  await a.out("push", "--resend");
  expect(historyOf(a.in(url))).toContain("Alpha ran.");
});

test("a force push during an open proposal keeps the proposal's work", async () => {
  const { a, b, memories } = await twoClones(...CLAIMS);
  await b.remember("Proposed work.");
  await b.out("propose", "idea");
  removeByForce(a, memories[3].path);
  await b.out("push");
  expect(await bodies(b, "pull")).toEqual([...CLAIMS.slice(0, 3), "Proposed work."]);
  await b.out("propose", "--done");
  expect(await bodies(b)).toEqual(CLAIMS.slice(0, 3));
});

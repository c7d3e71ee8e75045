import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { editByHand, expectHealthy, FAKE_TOKEN, tempProject, twoClones } from "../support/project.js";

/** Brings both machines to one state, and checks that they agree. */
async function exchange(a, b) {
  await a.out("push");
  const report = await b.json("pull");
  await b.out("push");
  await a.out("pull");
  expect(await a.json("export", "--all")).toEqual(await b.json("export", "--all"));
  for (const machine of [a, b]) expectHealthy(machine);
  return report;
}

describe("two clones", () => {
  test("the same title, habit and retraction merge cleanly with plain git", async () => {
    const { a, b, memories } = await twoClones("Doomed claim.");
    for (const [machine, n] of [
      [a, "1"],
      [b, "2"],
    ]) {
      await machine.add("Retry policy", `Body ${n}. It is long. Not a claim.`);
      await machine.out("habit", "latency", n);
      await machine.out("forget", memories[0].id, "--why", n);
    }
    a.inStore.git("push", "-q");
    b.inStore.git("pull", "-q", "--no-edit");
    b.inStore.git("push", "-q");
    a.inStore.git("pull", "-q");
    expect(await a.live()).toHaveLength(2);
    expect((await a.json("habit", "latency")).map(({ value }) => value)).toEqual([1, 2]);
    for (const machine of [a, b]) {
      await machine.out("search", "retry", "--as-of", "1d");
      expectHealthy(machine);
    }
  });

  test("different successors are contested until one is closed", async () => {
    const { a, b } = await twoClones("The pool size is 10.");
    await a.remember("The pool size is 20.");
    const ours = await a.remember("The pool size is 30.");
    const theirs = await b.remember("The pool size is 40.");
    expect((await exchange(a, b)).contested.map(({ id }) => id).sort()).toEqual([ours.id, theirs.id].sort());
    expect((await a.out("search", "pool")).match(/\[contested\]/g)).toHaveLength(2);
    expect((await a.json("status")).contested).toHaveLength(2);
    expect((await a.json("consolidate", "--apply")).closes).toEqual([]);
    expect(await a.run("check")).toMatchObject({ code: 1, stdout: expect.stringMatching(/contested/) });
    await a.out("supersede", theirs.id, ours.id);
    expect(await a.json("search", "pool")).toMatchObject([{ id: ours.id, contested: false }]);
  });

  test("pull reports what came, and what the merge brought together, closing nothing", async () => {
    const { a, b, memories } = await twoClones("The pool size is 10.", "Doomed claim.");
    await b.remember("The default branch is master.");
    await a.remember("The default branch is main.");
    await a.remember("The pool size is 20.");
    await a.out("forget", memories[1].id, "--why", "incident-7");
    await a.out("push");
    expect(await b.out("pull")).toMatch(
      /Added \(1\)\n.*main[\s\S]*Replaced \(1\)\n.*10\.\n.*20\.[\s\S]*Retracted \(1\)[\s\S]*incident-7[\s\S]*may replace \w+ +The default branch is master/,
    );
    expect(await b.live()).toHaveLength(3);
    expect(await b.json("status")).toMatchObject({ ahead: 2, behind: 0 });
  });

  test("push sends waiting commits, merging first, and racing pushes all arrive", async () => {
    const { a, b, url } = await twoClones();
    const c = a.machine("c");
    await c.out("init", "--from", url);
    await Promise.all([a, b, c].map((machine, i) => machine.remember(`Machine ${i} wrote.`)));
    await Promise.all([a, b, c].map((machine) => machine.out("push")));
    await a.out("pull");
    expect(await a.live()).toHaveLength(3);
    expect(await a.json("push")).toMatchObject({ commits: 0 });
  });

  test("a store with memories is merged, even where both used one bare name", async () => {
    const a = tempProject();
    const [url, b] = [a.bare(), a.machine("b")];
    await a.add("Retry policy", "Ours. It is long. Really.");
    await b.add("Retry policy", "Theirs. It is long. Really.");
    await a.out("remote", "../remote.git");
    await a.out("push");
    await b.out("init", "--from", url);
    expect(await b.json("memory", "list")).toMatchObject([{ contested: false }, { contested: false }]);
    await exchange(a, b);
  });
});

describe("hand edits", () => {
  test("to one line both survive as contested memories", async () => {
    const { a, b, memories } = await twoClones("Deploys go out on Monday.");
    await editByHand(a, memories[0].id, "Monday", "Tuesday");
    await editByHand(b, memories[0].id, "Monday", "Friday");
    const report = await exchange(a, b);
    expect([report.committed[0].change, report.contested.length]).toEqual(["edited", 2]);
    expect(await a.live()).toEqual(["Deploys go out on Friday.", "Deploys go out on Tuesday."]);
    expect(a.inStore.git("log", "-p")).not.toContain("<<<<<<<");
  });

  test("to a closed memory do not bring it back, and an edit outlives a deletion", async () => {
    const { a, b, memories } = await twoClones("Deploys go out on Monday.", "Keep this one.");
    await a.out("forget", memories[0].id, "--why", "wrong");
    await editByHand(a, memories[0].id, "Monday", "Tuesday");
    await editByHand(b, memories[0].id, "Monday", "Friday");
    fs.rmSync(memories[1].path);
    await editByHand(b, memories[1].id, "this", "that");
    await exchange(a, b);
    expect(await a.live()).toEqual(["Keep that one."]);
    for (const day of ["Tuesday", "Friday"]) expect(await a.found(day, "--all")).toHaveLength(1);
  });

  test("that add one plain file with two texts are contested", async () => {
    const { a, b } = await twoClones();
    a.inStore.write({ "memory/learnings/note.md": "Alpha text" });
    b.inStore.write({ "memory/learnings/note.md": "Beta text" });
    expect((await exchange(a, b)).contested).toHaveLength(2);
    expect(await a.live()).toEqual(["Alpha text", "Beta text"]);
  });

  test("to a card are left to its owner, with the store usable", async () => {
    const { a, b } = await twoClones();
    a.inStore.write({ "MEMORY.md": "Alpha card" });
    b.inStore.write({ "MEMORY.md": "Beta card" });
    await exchange(a, b);
    expect([b.inStore.read("MEMORY.md"), b.inStore.read("MEMORY.md.mine")]).toEqual(["Alpha card", "Beta card"]);
    expect(await b.out("status")).toContain("MEMORY.md.mine");
    expect((await b.json("remember", "Still usable.")).status).toBe("added");
  });

  test("that delete most of the store need a flag", async () => {
    const { a, b } = await twoClones("Alpha ran.", "Beta ran.", "Gamma ran.");
    a.inStore.remove("memory");
    for (const name of ["commit", "push", "pull"])
      expect(await a.run(name)).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/delete 3 of 3[\s\S]*--allow-deletions/),
      });
    await a.out("commit", "--allow-deletions");
    b.inStore.remove("memory");
    b.inStore.commitAll();
    const { stderr } = await b.run("push");
    b.git(...stderr.match(/git (-C .* -- memory)/)[1].split(" "));
    expect(await b.live()).toHaveLength(3);
    await a.out("push");
  });
});

describe("credentials", () => {
  test("push refuses one in a file or in an earlier commit, and --squash is the way out", async () => {
    const { a, url } = await twoClones("Earlier.");
    a.inStore.write({ "memory/learnings/key.md": `Use ${FAKE_TOKEN}` });
    expect(await a.run("push")).toMatchObject({ code: 1, stderr: expect.stringMatching(/policy.*key.md/) });
    a.inStore.commitAll();
    a.inStore.write({ "memory/learnings/key.md": "Use the vault" });
    expect((await a.run("push")).stderr).toMatch(/unpushed version of .*key.md[\s\S]*--squash/);
    await a.out("push", "--squash");
    const objects = a.in(url).git("cat-file", "--batch-all-objects", "--batch");
    expect([objects.includes(FAKE_TOKEN), objects.includes("Use the vault")]).toEqual([false, true]);
  });

  test("one that arrives by pull is masked, and check says that history holds it", async () => {
    const { a, b } = await twoClones();
    a.inStore.write({ "memory/learnings/key.md": `# Deploy ${FAKE_TOKEN}` }).commitAll();
    a.inStore.git("push", "-q");
    for (const args of [
      ["pull"],
      ["search", "deploy"],
      ["history", "key"],
      ["diff", "HEAD~1..HEAD", "--json"],
      ["check"],
    ]) {
      const { stdout, stderr } = await b.run(...args);
      expect(stdout + stderr).not.toContain(FAKE_TOKEN);
    }
    expect(await b.run("check")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/key.md:1: .*history holds it/),
    });
    await b.remember("It does not block my own push.");
    await b.out("push");
  });
});

describe("remotes", () => {
  test("an SSH alias whose branch is trunk", async () => {
    const a = tempProject();
    const url = a.bare("remote.git", "trunk");
    // Stands in for ssh: runs the remote's command on this machine.
    a.write({ "../ssh": '#!/bin/sh\nfor last; do :; done\nexec sh -c "$last"\n' });
    fs.chmodSync(a.path("../ssh"), 0o755);
    const [first, second] = [a, a.machine("b")].map((machine) =>
      machine.with({ GIT_SSH_COMMAND: a.path("../ssh"), GIT_SSH_VARIANT: "ssh" }),
    );
    await first.remember("Over SSH.");
    await first.out("remote", `work:${url}`);
    expect(await first.json("push")).toMatchObject({ branch: "trunk" });
    await second.out("init", "--from", `work:${url}`);
    await second.remember("And back.");
    second.inStore.git("push", "-q");
    first.inStore.git("pull", "-q");
    expect(await first.live()).toEqual(["And back.", "Over SSH."]);
  });

  test("a repository of code is refused, and so is a missing remote", async () => {
    const a = tempProject({ files: { "main.c": "" } });
    expect(await a.run("pull")).toMatchObject({ code: 1, stderr: expect.stringMatching(/no remote/) });
    expect(a.has(".lerim")).toBe(false);
    a.commitAll();
    a.git("push", "-q", a.bare(), "main");
    await a.out("remote", "../remote.git");
    expect((await a.run("push")).stderr).toMatch(/other than a lerim store/);
    await a.out("remote", "../nowhere.git");
    expect(await a.run("push")).toMatchObject({ code: 1, stderr: expect.stringMatching(/safe here/) });
  });

  test("the global store syncs, but not to the project's remote, and takes no local files from one", async () => {
    const a = tempProject();
    const [url, b] = [a.bare(), a.machine("b")];
    a.git("remote", "add", "origin", a.bare("code.git"));
    expect((await a.run("remote", "--global", "--origin")).code).toBe(1);
    await a.remember("--global", "Personal.");
    await a.out("remote", "--global", url);
    await a.out("push", "--global");
    const store = a.in(a.home).inStore.write({ "projects.json": '{"x": "/"}' });
    store.git("add", "-f", "projects.json");
    store.git("commit", "-qm", "Plant");
    store.git("push", "-q");
    await b.out("init", "--global", "--from", url);
    expect([await b.live(), await b.json("project", "list")]).toEqual([["Personal."], []]);
  });
});

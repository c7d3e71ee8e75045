import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { editByHand, expectHealthy, FAKE_TOKEN, tempProject, twoClones } from "../support/project.js";

const MERGES = {
  squash: (store) => [store.git("merge", "--squash", "origin/idea"), store.git("commit", "-qm", "Accept")],
  merge: (store) => store.git("merge", "--no-ff", "--no-edit", "origin/idea"),
  rebase: (store) => store.git("cherry-pick", "-x", "HEAD..origin/idea"),
};

/** The reviewer takes the proposal, perhaps without some files, and deletes its branch. */
function accept({ inStore }, how = "squash", dropped = []) {
  inStore.git("fetch", "-q");
  MERGES[how](inStore);
  for (const name of dropped) inStore.git("rm", "-q", `memory/learnings/${name}.md`);
  if (dropped.length) inStore.git("commit", "-q", "--amend", "--no-edit");
  inStore.git("push", "-q", "origin", "main", ":idea");
}

describe("propose", () => {
  test.each(Object.keys(MERGES))("stays on the branch until a %s, then returns with later work", async (how) => {
    const { a, b } = await twoClones("Shared.");
    const claim = await a.remember("Proposed claim.");
    expect(await a.json("propose", "idea")).toMatchObject({ branch: "idea", base: "main" });
    await a.remember("Added in review.");
    await a.out("push");
    await b.out("pull");
    expect(await b.live()).toEqual(["Shared."]);
    expect((await a.json("pull")).returned).toBeNull();
    expect((await a.json("diff")).added).toHaveLength(2);
    accept(b, how);
    await a.out("forget", claim.id, "--why", "second thoughts");
    expect((await a.run("push")).stderr).toMatch(/has been merged/);
    expect((await a.json("pull")).returned).toEqual({ proposal: "idea", merged: true, leftOut: [] });
    expect(await a.live()).toEqual(["Added in review.", "Shared."]);
    expect(a.inStore.git("branch", "--format=%(refname:short)")).toBe("main");
    expectHealthy(a);
    await a.out("push");
    await b.out("pull");
    expect(await b.live()).toEqual(["Added in review.", "Shared."]);
  });

  test("a successor that the reviewer dropped leaves the old claim live, and stays on the local branch", async () => {
    const { a, b } = await twoClones("The pool size is 10.");
    const dropped = await a.remember("The pool size is 20.");
    await a.remember("Accepted.");
    await a.out("propose", "idea");
    await b.remember("Meanwhile.");
    await b.out("push");
    await a.out("pull");
    accept(b, "squash", [dropped.name]);
    await a.remember("Later.");
    expect((await a.json("pull")).returned.leftOut).toEqual([dropped.path]);
    expect(await a.live()).toEqual(["Accepted.", "Later.", "Meanwhile.", "The pool size is 10."]);
    expect(a.inStore.git("grep", "-l", "size is 20", "idea")).toContain(dropped.name);
  });

  test("--done returns without a merge; bad names and second proposals are refused", async () => {
    const { a } = await twoClones("Shared.");
    const { path } = await a.remember("Rejected.");
    for (const args of [["a b"], ["main"], [], ["--done"]])
      expect((await a.run("propose", ...args)).code, args.join()).not.toBe(0);
    await a.out("propose", "idea");
    expect((await a.run("propose", "other")).stderr).toMatch(/still open/);
    expect(await a.out("propose", "--done")).toContain(`stay on the local branch idea:\n  ${path}`);
    expect(await a.live()).toEqual(["Shared."]);
    expect(await a.json("status")).toMatchObject({ branch: "main", ahead: 0 });
  });

  test("an empty proposal is refused, and does not capture later writes", async () => {
    const project = tempProject();
    await project.out("remote", project.bare());
    expect((await project.run("propose", "idea")).stderr).toMatch(/nothing to propose/);
    await project.remember("Direct.");
    expect(await project.json("push")).toMatchObject({ branch: "main" });
    expect((await project.run("propose", "idea")).stderr).toMatch(/nothing to propose/);
  });

  test("status and pull tell of a proposal that was closed unmerged, and its files can be taken back", async () => {
    const { a, url } = await twoClones("Shared.");
    const { path } = await a.remember("Rejected.");
    await a.out("propose", "idea");
    a.in(url).git("branch", "-D", "idea");
    expect((await a.run("pull")).stderr).toMatch(/idea was not merged, and its branch is gone/);
    expect((await a.json("status")).proposal).toBe("idea");
    const [, advice] = /: git (.*) <path>/.exec((await a.run("propose", "--done")).stderr);
    a.git(...advice.split(" "), path);
    expect([await a.live(), (await a.json("status")).proposal]).toEqual([["Rejected.", "Shared."], null]);
  });

  test("a deleted tombstone revives the claim on the other clone", async () => {
    const { a, b, memories } = await twoClones("Still true.");
    await a.out("forget", memories[0].id, "--why", "mistake");
    await a.out("push");
    await b.out("pull");
    b.inStore.git("rm", "-q", "memory/tombstones/*.md");
    await b.out("push");
    expect((await a.json("pull")).revived).toMatchObject([{ body: "Still true." }]);
  });
});

describe("the tracked layout", () => {
  test("never commits, and reads the project's history, in worktrees and shallow clones too", async () => {
    const project = tempProject({ now: "2031-03-01T00:00:00Z" });
    await project.out("init", "--tracked");
    expect((await project.run("remember", "The pool size is 10.")).stderr).toMatch(/git add .lerim/);
    expect([project.git("status", "--porcelain"), project.has(".lerim/.git")]).toEqual(["?? .lerim/", false]);
    project.commitAll();
    const [{ id }] = await project.json("memory", "list");
    await editByHand(project, id, "is 10", "is 15");
    expect((await project.json("status")).uncommitted).toMatchObject([
      { change: "edited", path: expect.stringMatching(/^memory\//) },
    ]);
    const later = project.at("2031-03-05T00:00:00Z");
    later.commitAll();
    later.git("worktree", "add", "-q", "../linked");
    const linked = project.at("2031-03-09T00:00:00Z").in("../linked");
    expect((await linked.remember("The pool size is 20.")).path).toContain("/linked/.lerim/");
    expect((await linked.json("diff")).replaced).toHaveLength(1);
    linked.commitAll();
    for (const [asOf, size] of [
      ["2031-03-02", 10],
      ["2031-03-06", 15],
      ["HEAD~2", 10],
      ["HEAD", 20],
    ]) {
      expect(await linked.found("pool", "--as-of", asOf), asOf).toEqual([`The pool size is ${size}.`]);
    }
    project.git("clone", "-q", "--depth=1", "-b", "linked", `file://${project.cwd}`, "../shallow");
    expect(await linked.in("../shallow").found("pool", "--as-of", "2031-03-06")).toEqual(["The pool size is 15."]);
    for (const name of ["push", "pull", "commit"])
      expect((await linked.run(name)).stderr).toMatch(/tracked by the project/);
    expect(linked.git("status", "--porcelain")).toBe("");
  });

  test("a tracked store pulled over an own one stops writes until it is converted", async () => {
    const a = tempProject();
    a.commitAll();
    const b = a.machine("b", a.cwd);
    const mine = await b.remember("Mine, private so far.");
    await a.out("init", "--tracked");
    await a.remember("The team's.");
    a.commitAll();
    b.git("pull", "-q");
    expect(await b.run("remember", "Blocked.")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/init --tracked/),
    });
    expect(await b.json("init", "--tracked")).toMatchObject({
      status: "converted",
      shared: [`memory/learnings/${mine.name}.md`],
    });
    expect(b.git("status", "--porcelain")).toBe(`?? .lerim/memory/learnings/${mine.name}.md`);
    await b.remember("Works again.");
    expect(await b.live()).toHaveLength(3);
  });

  test("a write on a branch from before the store is tracked too", async () => {
    const project = tempProject();
    project.commitAll();
    project.git("branch", "older");
    await project.out("init", "--tracked");
    await project.remember("Written on main.");
    project.commitAll();
    project.git("switch", "-q", "older");
    const { name } = await project.remember("Noticed during a hotfix.");
    expect(project.git("status", "--porcelain", "-uall")).toBe(`?? .lerim/memory/learnings/${name}.md`);
    project.commitAll();
    project.git("switch", "-q", "main");
    project.git("merge", "-q", "--no-edit", "older");
    await project.remember("Works as before.");
    expect([project.has(".lerim/.git"), (await project.live()).length]).toEqual([false, 3]);
  });

  test("a store with a credential is not converted", async () => {
    const project = tempProject();
    await project.out("init");
    project.inStore.write({ "USER.md": FAKE_TOKEN });
    expect((await project.run("init", "--tracked")).stderr).toMatch(/policy/);
    expect([project.has(".lerim/.git"), project.git("status", "--porcelain")]).toEqual([true, ""]);
  });
});

test("diff says what a range means, and its markdown keeps stored text inert", async () => {
  const project = tempProject();
  const [, doomed, edited, removed] = [
    await project.remember("The pool size is 10."),
    await project.remember("Doomed."),
    await project.remember("A typo hree."),
    await project.remember("Stray."),
  ];
  await project.out("habit", "latency", "1.5", "--unit", "ms");
  const base = project.inStore.git("rev-parse", "HEAD");
  await project.remember("The pool size is 20.");
  await project.remember("Ping @everyone with ``x`` and <img src=x>.");
  await project.out("forget", doomed.id, "--why", "incident-7");
  await project.out("habit", "latency", "1.2");
  await editByHand(project, edited.id, "hree", "here");
  fs.rmSync(removed.path);
  project.inStore.write({ "MEMORY.md": "A card" }).commitAll();
  expect(await project.json("diff", `${base}..HEAD`)).toMatchObject({
    added: [{ body: expect.stringContaining("Ping") }],
    replaced: [{ old: { body: "The pool size is 10." }, new: { body: "The pool size is 20." } }],
    retracted: [{ closed: { why: "incident-7" } }],
    edited: [{ old: { body: "A typo hree." }, new: { body: "A typo here." } }],
    removed: [{ id: removed.id }],
    habits: [{ habit: "latency", change: "-0.3" }],
    files: ["MEMORY.md"],
  });
  expect(await project.out("diff", base, "--format", "markdown")).toMatch(
    /^- \w+ ``` Ping @everyone with ``x`` and <img src=x>\. ```$/m,
  );
  expect((await project.run("diff", "nope..HEAD")).code).toBe(2);
});

test("diff lists a card that is not committed yet, but not a new store's settings", async () => {
  const project = tempProject();
  await project.out("remote", project.bare());
  project.inStore.write({ "USER.md": "Prefers tabs" });
  expect((await project.json("diff")).files).toEqual(["USER.md"]);
  await project.out("propose", "idea");
  expect((await project.json("diff")).files).toEqual(["USER.md"]);
  expect((await project.run("diff", "main...ida")).stderr).toMatch(/branches: .*origin\/idea/);
});

test("check does not pass a store that was checked out under another name", async () => {
  const { a, url } = await twoClones("Shared.");
  expect(await a.machine("ci", url).run("check")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/named .lerim/),
  });
});

test("check fails on errors, only warns of the rest, and annotates for GitHub", async () => {
  const project = tempProject();
  await project.importLines(["The pool size is 10.", "The pool size is 20."]);
  project.inStore.write({ "memory/learnings/link.md": "---\nsupersedes: [0123456789ab]\n---\nDangles" });
  expect((await project.json("check")).warnings.map(({ code }) => code)).toEqual(["dangling", "rewrite"]);
  project.inStore.write({ "memory/learnings/a,b.md": "---\nnever closed", "USER.md": "<<<<<<< ours\n" });
  const { code, stdout } = await project.run("check", "--format", "github");
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^::error file=memory\/learnings\/a%2Cb.md,line=1,title=lerim unreadable::.*\n::error file=USER.md,line=1,/,
  );
});

test.each([[], ["--tracked"]])(
  "a range that ends in a commit shows what the files showed then: %s",
  async (...flags) => {
    const project = tempProject();
    await project.out("init", ...flags);
    const store = await project.open();
    const repository = flags.length ? project : project.inStore;
    const paths = ["edited", "removed", "same", "added"].map((name) => `.lerim/memory/learnings/${name}.md`);
    const [edited, removed, same, added] = paths;
    project.write({ [edited]: "Deploy on Monday.", [removed]: "Tabs are used.", [same]: "Logs are JSON." });
    repository.commitAll();
    project.write({ [edited]: "Deploy on Friday.", [added]: "The queue is durable." });
    project.remove(removed);
    repository.commitAll();
    const { to, ...expected } = await store.diff("HEAD~1");
    expect([expected.added, expected.edited, expected.removed].map(({ length }) => length)).toEqual([1, 1, 1]);
    expect(await store.diff("HEAD~1..HEAD")).toMatchObject(expected);

    project.write({ [edited]: "Deploy on Monday.", [same]: "Logs are plain text." });
    project.remove(added);
    expect(await store.diff("HEAD~1..HEAD")).toMatchObject(expected);
  },
);

import { expect, test } from "vitest";
import { everyByte, tempProject } from "../support/project.js";

/** A project whose memory is on its remote, and an empty second remote. */
async function shared() {
  const project = tempProject({ files: { "README.md": "Shop" } });
  const [url, fork] = [project.bare(), project.bare("fork.git")];
  project.commitAll();
  project.git("remote", "add", "origin", url);
  project.git("push", "-q", "origin", "main");
  const store = await project.open();
  await store.remember("Shared before.");
  await store.remote({ origin: true });
  await store.push();
  await store.remember("Written later.");
  const holds = (at) => project.in(at).git("log", "--all", "-p").includes("Written later.");
  return { project, store, url, fork, holds };
}

const addFork = (fork) => ["remote", "add", "fork", fork];

test.each([
  ["a push URL", (_, fork) => [["remote", "set-url", "--push", "origin", fork]]],
  ["a moved origin", (_, fork) => [["remote", "set-url", "origin", fork]]],
  ["pushInsteadOf", (url, fork) => [["config", `url.${fork}.pushInsteadOf`, url]]],
  ["pushDefault", (_, fork) => [addFork(fork), ["config", "remote.pushDefault", "fork"]]],
  ["pushRemote", (_, fork) => [addFork(fork), ["config", "branch.main.pushRemote", "fork"]]],
])("memory follows %s", async (_, commands) => {
  const { project, store, url, fork, holds } = await shared();
  for (const command of commands(url, fork)) project.git(...command);
  expect(await store.push()).toMatchObject({ url: fork, branch: "lerim" });
  expect([holds(url), holds(fork)]).toEqual([false, true]);
});

test("a store from an earlier lerim follows too, but a typed address is never given up unasked", async () => {
  const { project, store, url, fork, holds } = await shared();
  const asEarlier = () => project.inStore.git("config", "--unset", "lerim.followed");
  asEarlier();
  project.git("remote", "set-url", "origin", fork);
  await store.push();
  expect([holds(url), holds(fork)]).toEqual([false, true]);

  const open = project.bare("open.git");
  project.git("remote", "set-url", "origin", open);
  await store.remote({ url: fork });
  expect(await store.push()).toMatchObject({ url: fork });
  asEarlier();
  await expect(store.push()).rejects.toMatchObject({ code: "remote-moved" });
  expect(holds(open)).toBe(false);
});

test("an alias of the project's remote is refused for personal memory, even one made later", async () => {
  const { project, url } = await shared();
  const personal = await project.open({ global: true });
  await personal.remember("Personal.");
  await personal.remote({ url: "gh:remote.git" });
  project.git("config", "--global", `url.${project.path("..")}/.insteadOf`, "gh:");
  await expect(personal.push()).rejects.toThrow(/never goes to a project's remote/);
  await expect(personal.remote({ url: "gh:remote.git" })).rejects.toThrow(/never goes to a project's remote/);
  expect(project.in(url).git("log", "--all", "-p")).not.toContain("Personal.");
});

test("commits carry the project's identity, and personal ones the user's", async () => {
  const project = tempProject({ files: { "../work": "[user]\nemail = included@example.com\n" } });
  const [store, personal] = [await project.open(), await project.open({ global: true })];
  const last = (at) => at.git("log", "-1", "--format=%an %ae %ce");
  project.git("config", "--global", "user.name", "Home");
  project.git("config", "--global", "user.email", "home@example.com");
  project.git("config", "--global", `includeIf.gitdir:${project.path(".git")}.path`, project.path("../work"));
  await store.remember("First.");
  expect(last(project.inStore)).toBe("Home included@example.com included@example.com");
  project.git("config", "user.name", "Work");
  project.git("config", "user.email", "work@example.com");
  await store.remember("Second.");
  await personal.remember("Third.");
  expect([last(project.inStore), last(project.in(project.home).inStore)]).toEqual([
    "Work work@example.com work@example.com",
    "Home home@example.com home@example.com",
  ]);
  project.inStore.git("config", "user.email", "store@example.com");
  await store.remember("Fourth.");
  expect(last(project.inStore)).toBe("Work store@example.com store@example.com");
});

test("a fork pulls the team's memory, and pushes only to itself", async () => {
  const { project, store, url, fork } = await shared();
  const clone = project.machine("b", url);
  clone.git("remote", "set-url", "--push", "origin", fork);
  const theirs = await clone.open();
  expect((await theirs.pull()).added).toMatchObject([{ body: "Shared before." }]);
  await theirs.remember("Only on the fork.");
  await theirs.push();
  await store.push();
  expect(await theirs.pull()).toMatchObject({ rewritten: false, added: [{ body: "Written later." }] });
  await theirs.push();
  expect(project.in(fork).git("log", "--all", "-p")).toMatch(/Only on the fork/);
  expect(project.in(url).git("log", "--all", "-p")).not.toMatch(/Only on the fork/);

  await project.out("purge", (await store.search("written later"))[0].id, "--yes");
  await store.push();
  await theirs.pull();
  await theirs.push();
  expect(await clone.live()).toEqual(["Only on the fork.", "Shared before."]);
  expect(project.in(fork).git("log", "--all", "-p") + everyByte(clone)).not.toContain("Written later");
});

import { expect, test } from "vitest";
import { expectHealthy, tempProject, twoClones } from "../support/project.js";

const bodies = (memories) => memories.map(({ body }) => body).sort();

test("a successor keeps labels and citations unless it is given its own", async () => {
  const project = tempProject({ files: { "a.ts": "limit = 10\n" } });
  const store = await project.open();
  const labels = { kind: "pitfall", tags: ["api"], when: ["uploading"] };
  await store.remember("The upload limit is 10 MB.", { ...labels, cite: "a.ts:1", expires: "9d", source: "a talk" });
  project.write({ "a.ts": "limit = 50\n" });
  const { memory, closed } = await store.remember("The upload limit is 50 MB.");
  expect(closed).toHaveLength(1);
  expect(memory).toMatchObject({ ...labels, cites: [{ path: "a.ts" }], source: "cli" });
  expect([memory.expires, await store.stale()]).toEqual([undefined, []]);
  const named = await project.json("remember", "Uploads are unbounded.", "--supersedes", memory.id, "--tags", "web");
  expect(named.memory).toMatchObject({ ...labels, tags: ["web"], cites: [{ path: "a.ts" }] });
});

test("the same text with a new tag or cue adds it in place", async () => {
  const project = tempProject();
  const { memory } = await (await project.open()).remember("Builds are cached.", { tags: ["a"] });
  expect((await project.run("remember", "Builds are cached.", "--tags", "b", "--when", "building")).stderr).toContain(
    "Updated tags, when",
  );
  expect(await (await project.open()).list({ all: true })).toMatchObject([{ id: memory.id, tags: ["a", "b"] }]);
  expectHealthy(project);
});

test("a claim from another branch or worktree closes nothing, and loses its branch on the default one", async () => {
  const project = tempProject();
  project.git("commit", "-q", "--allow-empty", "-m", "First");
  project.git("worktree", "add", "-q", "-b", "try/it", "../linked");
  project.git("pack-refs", "--all");
  const [main, linked] = [await project.open(), await project.in("../linked").open()];
  expect((await main.remember("The dev server listens on port 3001.")).memory.branch).toBeUndefined();
  const { memory, closed, mayReplace } = await linked.remember("The dev server listens on port 4001.");
  expect([memory.branch, closed.length, mayReplace.length]).toEqual(["try/it", 0, 1]);
  const again = (await main.remember(memory.body)).memory;
  expect([again.id, again.branch]).toEqual([memory.id, undefined]);
  project.in("../linked").git("checkout", "-q", "--detach");
  expect((await linked.remember("Logs are kept.")).memory.branch).toBeUndefined();
});

test("outside git, a claim is served in its own folder and below", async () => {
  const project = tempProject({ files: { "../one/deep/x": "", "../two/x": "" } });
  const [one, deep, two] = await Promise.all(["one", "one/deep", "two"].map((name) => project.in(`../${name}`).open()));
  const personal = await project.open({ global: true });
  const { memory } = await one.remember("The dev server listens on port 3001.");
  expect(await two.remember("The dev server listens on port 5173.")).toMatchObject({ closed: [], mayReplace: [] });
  await two.remember("Answer briefly.", { kind: "preference" });
  expect(bodies(await deep.list())).toEqual(["Answer briefly.", memory.body]);
  expect(bodies(await two.search("port"))).toEqual(["The dev server listens on port 5173."]);
  const event = { hook_event_name: "SessionStart", session_id: "s", cwd: project.path("../two") };
  const { stdout } = await project.in("../two").pipe(JSON.stringify(event), "hook");
  expect([stdout.includes("5173"), stdout.includes("3001")]).toEqual([true, false]);
  expect(bodies(await (await project.open()).list())).toEqual(["Answer briefly."]);
  expect(await personal.list()).toHaveLength(3);
  expect(project.read(memory.path.replace(/^~/, project.home))).not.toContain(project.path("../one"));
  expect((await personal.remember(memory.body)).memory.id).toBe(memory.id);
  expect(bodies(await (await project.open()).search("port"))).toEqual([memory.body]);
});

test("pull unites what two clones did to one memory's labels", async () => {
  const { a, b, memories } = await twoClones("Builds are cached.");
  const [first, second] = [await a.open(), await b.open()];
  const { id, path } = memories[0];
  const exchange = async () => {
    await first.push();
    await second.push();
    await first.pull();
    expect(await first.list()).toMatchObject([{ id }]);
    expect(b.read(path.replace(a.cwd, b.cwd))).toBe(a.read(path));
    return (await first.list())[0];
  };
  await first.edit(id, { tags: ["x", "y"], when: ["building"] });
  await second.edit(id, { tags: ["z"], when: ["caching"], text: "Builds are always cached." });
  const united = await exchange();
  expect([united.tags.sort(), united.when.sort()]).toEqual([
    ["x", "y", "z"],
    ["building", "caching"],
  ]);
  expect(united).toMatchObject({ title: "Builds are always cached.", body: "Builds are always cached." });

  await first.edit(id, { tags: ["y", "z"] });
  await second.edit(id, { tags: ["x", "y", "z", "w"] });
  expect((await exchange()).tags.sort()).toEqual(["w", "y", "z"]);

  // Far enough apart for git to merge the lines, and so repeat the key.
  a.write({ [path]: a.read(path).replace("---\n", "---\ncommands: [make]\n") });
  await second.edit(id, { commands: ["ninja"] });
  expect((await exchange()).commands.sort()).toEqual(["make", "ninja"]);

  await first.edit(id, { text: "Builds are never cached." });
  await second.edit(id, { text: "Builds are seldom cached." });
  await first.push();
  await second.pull();
  expect((await second.status()).contested).toHaveLength(2);
});

import fs from "node:fs";
import { expect, test } from "vitest";
import { editByHand, expectHealthy, FAKE_TOKEN, tempProject } from "../support/project.js";
import { REPOSITORY } from "../support/sandbox.js";

async function reportText(project, ...flags) {
  return project.read((await project.json("report", ...flags)).path);
}

test("the default file is one that git ignores, and the library writes the same page", async () => {
  const project = tempProject({ now: "2031-03-01T09:00:00Z" });
  await project.remember("The API listens on port 8080.");
  await project.out("habit", "latency", "41");
  const path = project.path(".lerim/workspace/report/index.html");
  expect(await project.out("report")).toBe(`${path}\n`);
  expectHealthy(project);
  expect(project.git("status", "--porcelain")).toBe("");

  const html = project.read(path);
  const reported = { path, scope: "project", memories: 1, readings: 1, bytes: Buffer.byteLength(html) };
  expect(await project.json("report")).toEqual(reported);
  expect(await (await project.open()).report()).toEqual(reported);
  expect(project.read(path)).toBe(html);
  for (const library of ["uplot", "flexsearch", "porter2"])
    expect(html).toMatch(new RegExp(`^${library} \\d.*\\(`, "m"));
});

test("a store made by hand, with no ignore file and no commit, keeps its report out of git", async () => {
  const project = tempProject({ files: { ".lerim/memory/learnings/a.md": "Builds take an hour.\n" } });
  expect(await reportText(project)).toContain("Builds take an hour.");
  expect(project.git("status", "--porcelain", "-uall")).toBe("?? .lerim/memory/learnings/a.md");
});

test("a report never creates a store", async () => {
  const project = tempProject();
  expect(await project.run("report")).toMatchObject({ code: 1, stderr: expect.stringMatching(/no store/) });
  expect(await project.run("report", "--out", "a.html")).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/empty/),
  });
  expect((await project.run("report", "--out", ".lerim/memory/a.html")).code).toBe(2);
  expect((await project.run("report", "--global")).code).toBe(1);
  expect([project.has(".lerim"), project.has(`${project.home}/.lerim`)]).toEqual([false, false]);
});

test("--out replaces an earlier report, and another file only with --force", async () => {
  const project = tempProject({ files: { "mine.html": "<p>mine</p>" } });
  await project.remember("The API listens on port 8080.");
  await project.out("report", "--out", "public/memory/index.html");
  await project.remember("Builds take an hour.");
  expect(await reportText(project, "--out", "public/memory/index.html")).toContain("Builds take an hour.");

  fs.symlinkSync("mine.html", project.path("link.html"));
  fs.symlinkSync(".lerim", project.path("alias"));
  expect(await project.run("report", "--out", "mine.html")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/--force/),
  });
  for (const out of ["link.html", "public", "new/", "", ".lerim/lerim.json", "alias/lerim.json"])
    expect((await project.run("report", "--force", "--out", out)).code, out).toBe(2);
  expect(project.read("mine.html")).toBe("<p>mine</p>");
  expect(await reportText(project, "--out", "mine.html", "--force")).toContain("port 8080");
});

test("personal memory is reported only with --global, even outside a project", async () => {
  const project = tempProject();
  await project.remember("The API listens on port 8080.");
  await project.remember("I keep a pet iguana.", "--global");
  await project.out("habit", "bedtime", "23", "--global");
  expect(await reportText(project)).not.toMatch(/iguana|bedtime/);
  expect(await project.in(project.home).run("report")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--global/),
  });

  const personal = await reportText(project, "--global");
  expect(personal).toContain("iguana");
  expect(personal).not.toContain("port 8080");
  expect(await (await project.open({ global: true })).report()).toMatchObject({ scope: "global", memories: 1 });
});

test("no field carries a credential, an e-mail address or a path of the machine", async () => {
  const project = tempProject();
  const { id } = await project.remember("The API listens on port 8080.");
  const secrets = `${FAKE_TOKEN} oncall@example.com ${project.cwd}/src ${project.home}/notes`;
  const at = "2031-03-01T09:00:00Z";
  const fields = ["title", "kind", "source"].map((key) => `${key}: see ${secrets}\n`).join("");
  project.write({
    ".lerim/memory/learnings/a.md": `---\n${fields}tags: [${FAKE_TOKEN}, oncall@example.com]\n---\nbody ${secrets}\n`,
    ".lerim/memory/learnings/b.md": "---\nsource: import:/srv/private/adr.md\n---\nImported.\n",
    ".lerim/memory/learnings/c.md": `${"a".repeat(130)}=${FAKE_TOKEN}\n`,
    ".lerim/memory/tombstones/t.md": `---\ncloses: ${id}\nat: ${at}\nwhy: why ${secrets}\n---\n`,
    ".lerim/memory/habits/h/r.jsonl": JSON.stringify({ habit: secrets, value: 1, unit: secrets, source: secrets, at }),
  });
  project.inStore.with({ GIT_AUTHOR_NAME: `author ${secrets}` }).commitAll();
  const html = await reportText(project);
  const masked = "[redacted GitHub token] [e-mail address] ./src ~/notes";
  for (const field of ["see", "body", "why", "author"]) expect(html).toContain(`${field} ${masked}`);
  expect(html).toContain(`"habit":"${masked}"`);
  expect(html).toContain("import:adr.md");
  for (const secret of [FAKE_TOKEN.slice(0, 12), project.path(".."), "/srv/private", REPOSITORY])
    expect(html).not.toContain(secret);
  expect(html).not.toMatch(/\w@[a-z]+\.[a-z]{2}|@localhost/);
});

test("--out holds nothing that was forgotten, deleted or edited away, and --all and the local page do", async () => {
  const project = tempProject({ now: "2031-03-01T09:00:00Z" });
  const store = await project.open();
  const add = async (body, options) => (await store.remember(body, options)).memory;
  const labels = { tags: ["orca"], source: "porpoise", when: ["feeding the manatee"], applies: ["dugong/**"] };
  const earlier = await add("The otter contract is worth 5 million.");
  const forgotten = await add("Renewal is due with Dolphin Ltd.", labels);
  await store.supersede(earlier.id, forgotten.id, { why: "seal said so" });
  await store.forget(forgotten.id, { why: "penguin asked" });
  const deleted = await add("The walrus deal closes in May.");
  const edited = await add("Invoices go to the narwhal account.");
  const relabelled = await add("Builds take an hour.", { tags: ["albatross"] });
  const uncommitted = await add("The beluga launch is secret.");
  const restored = await add("Backups run nightly.");
  await add("The puffin freeze is on.", { expires: "2031-03-02" });
  await add("The API listens on port 8080.");
  await add("The API listens on port 9090.");
  await store.forget(restored.id, { why: "a cormorant mistake" });
  await store.restore(restored.id);
  await store.recordReading("krill", "31337.5", { unit: "squid", source: "plankton" });
  await store.forget((await store.readings("krill"))[0].id, { why: "lobster" });
  const later = project.at("2031-03-05T09:00:00Z");
  await (await later.open()).edit(relabelled.id, { clear: ["tags"] });
  await editByHand(project, edited.id, "narwhal", "finance");
  project.remove(deleted.path);
  later.inStore.git("commit", "-am", "Drop the oyster");
  project.remove(uncommitted.path);

  const end = project.at("2031-03-09T09:00:00Z");
  const published = await reportText(end, "--out", "a.html");
  const complete = [await reportText(end, "--out", "b.html", "--all"), await reportText(end)];
  const withdrawn =
    "orca porpoise manatee dugong otter Dolphin penguin walrus narwhal albatross beluga puffin cormorant krill 31337.5 squid plankton lobster oyster";
  for (const word of [...withdrawn.split(" "), "seal said"]) {
    const pattern = new RegExp(`\\b${word}\\b`, "i");
    expect(
      [published, ...complete].map((html) => pattern.test(html)),
      word,
    ).toEqual([false, true, true]);
  }
  for (const kept of ["finance account", "Backups run nightly", "port 8080", "port 9090"])
    expect(published).toContain(kept);
});

test("a purged memory is in no report", async () => {
  const project = tempProject();
  const { id } = await project.remember("The walrus deal closes in May.");
  await project.out("forget", id, "--why", "the walrus deal is off");
  await (await project.open()).purge(id, { yes: true });
  expect(await reportText(project)).not.toContain("walrus");
});

test("neither an importer nor the last committer of a shallow clone is named as an author", async () => {
  const project = tempProject({ files: { "docs/adr/0001-queue.md": "# Use a queue\n\nOrders wait in a queue.\n" } });
  await project.with({ GIT_AUTHOR_NAME: "importer" }).out("import", "docs/adr");
  await project.with({ GIT_AUTHOR_NAME: "writer" }).remember("Builds take an hour.");
  expect((await reportText(project)).match(/"author":"\w+"/g)).toEqual(['"author":"writer"']);

  const clone = tempProject();
  clone.git("clone", "--depth", "1", `file://${project.path(".lerim")}`, ".lerim");
  const html = await reportText(clone);
  expect(html).toContain("Builds take an hour.");
  expect(html).not.toContain('"author":');
});

test.runIf(process.platform === "linux")("--open gives the opener the path as one argument", async () => {
  const project = tempProject({ files: { "bin/xdg-open": '#!/bin/sh\nprintf "%s\\n" "$@" > "$HOME/opened"\n' } });
  fs.chmodSync(project.path("bin/xdg-open"), 0o755);
  const out = "a b; $(touch ran).html";
  await project.with({ PATH: `${project.path("bin")}:${project.env.PATH}` }).out("report", "--out", out, "--open");
  await expect.poll(() => project.read(`${project.home}/opened`), { timeout: 20_000 }).toBe(`${project.path(out)}\n`);
  expect(project.has("ran")).toBe(false);

  const bare = await project.with({ PATH: project.home }).run("report", "--out", out, "--open");
  expect(bare).toMatchObject({ code: 0, stderr: expect.stringMatching(/Open the file by hand/) });
});

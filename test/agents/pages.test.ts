import { createHash } from "node:crypto";
import fs from "node:fs";
import { expect, test } from "vitest";
import { committed, editByHand, tempProject } from "../support/project.js";

const NOON = "2031-03-01T12:00:00Z";

test.each([
  ["working-memory", "WORKING_MEMORY"],
  ["context-brief", "CONTEXT_BRIEF"],
])("%s: path, status, refresh and show", async (page, file) => {
  const project = tempProject({ now: NOON });
  const id = `proj_${createHash("sha1").update(project.cwd).digest("hex").slice(0, 12)}`;
  const current = `${project.home}/.lerim/workspace/current/${id}/${file}`;
  expect(await project.out(page, "path")).toBe(`${current}.md\n`);
  expect(await project.json(page, "path")).toEqual({
    project: "project",
    project_id: id,
    current_file: `${current}.md`,
    exists: false,
  });
  expect(await project.json(page, "status")).toMatchObject({
    availability: "missing",
    generated_at: null,
    suggested_action: expect.stringContaining("refresh"),
  });
  expect([(await project.run(page, "show")).code, fs.readdirSync(project.home)]).toEqual([1, []]);

  const memory = await project.remember("The pool size is 10.");
  const first = await project.json(page, "refresh");
  expect(first).toMatchObject({
    status: "generated",
    skip_reason: null,
    included_record_ids: [memory.id],
    current_manifest: `${current}.manifest.json`,
  });
  expect(first.run_folder).toMatch(new RegExp(`/.lerim/workspace/2031/03/01/${page}/${page}-20310301-120000-\\w+$`));
  expect(project.read(`${first.run_folder}/${file}.md`)).toBe(project.read(`${current}.md`));

  const later = project.at("2031-03-01T13:00:00Z");
  expect(await later.json(page, "refresh")).toMatchObject({ status: "skipped", run_folder: first.run_folder });
  expect(await later.json(page, "status")).toMatchObject({
    availability: "available",
    age_seconds: 3600,
    records_included: 1,
    latest_run_folder: first.run_folder,
  });
  expect((await later.json(page, "refresh", "--force")).status).toBe("generated");

  await later.remember("The pool size is 20.");
  const shown = await later.out(page, "show");
  expect(shown).toMatch(
    new RegExp(`^Live status: stale.*1 record changed since.\nNo longer true: ${memory.id.slice(0, 8)}`),
  );
  expect(shown).not.toContain("is 20");
  expect(await later.json(page, "refresh")).toMatchObject({ status: "generated", records_changed_since_previous: 1 });
  await editByHand(later, (await later.json("memory", "list"))[0].id, "is 20", "is 25");
  expect((await later.json(page, "refresh")).status).toBe("generated");

  expect((await project.at("2031-03-01T15:00:01Z").json(page, "refresh")).status).toBe(
    page === "working-memory" ? "generated" : "skipped",
  );
  fs.writeFileSync(`${current}.manifest.json`, "{");
  expect((await later.json(page, "status")).availability).toBe("error");
  await later.out(page, "refresh");
  await later.out("memory", "reset", "--scope", "project", "--yes");
  expect(fs.readdirSync(project.home, { recursive: true }).filter((path) => path.endsWith(".md"))).toEqual([]);
});

test("working memory covers two hours, cites an id on every line, and keeps text inert", async () => {
  const project = tempProject({ now: NOON });
  const early = project.at("2031-03-01T09:00:00Z");
  const [, doomed, edited] = [
    await early.remember("The pool size is 10."),
    await early.remember("Doomed."),
    await early.remember("A typo hree."),
    await early.remember("Old and quiet."),
  ];
  await project.remember("The pool size is 20.");
  await project.out("forget", doomed.id, "--why", "incident-7");
  await editByHand(project, edited.id, "hree", "here");
  await project.at("2031-03-01T12:01:00Z").remember("Beware <script> and [links](x).");
  project.commitAll("Wire up the pool");
  await project.out("working-memory", "refresh");
  const page = project.read((await project.json("working-memory", "path")).current_file);
  expect(page).toMatch(
    /## Captured\n.*\\<script\\>.*\n.*is 20[\s\S]*## Changed by hand\n.*typo here[\s\S]*## Superseded[\s\S]*incident-7[\s\S]*## Branch main\n.*Wire up the pool[\s\S]*## Where to resume.*\n.*Beware/,
  );
  expect(page).not.toContain("Old and quiet");
  for (const line of page.split("\n").filter((text) => text && !text.startsWith("#")))
    expect(line).toMatch(/^- \((commit )?[0-9a-f]{8}, /);
  expect(await project.json("working-memory", "status")).toMatchObject({
    window_hours: 2,
    window_started_at: "2031-03-01T10:00:00.000Z",
  });
});

test("each worktree has its own page, --project finds it, and old runs are pruned", async () => {
  const project = tempProject({ now: NOON });
  project.commitAll();
  project.git("worktree", "add", "-q", "../linked");
  await project.out("project", "add", "--name", "shop");
  const { run_folder: old, current_file } = await project.json("working-memory", "refresh");
  expect((await project.in("../linked").json("working-memory", "path")).current_file).not.toBe(current_file);
  expect(await project.in("..").json("working-memory", "path", "--project", "shop")).toMatchObject({
    project: "shop",
    current_file,
  });
  const { run_folder: kept } = await project.at("2031-04-01T00:00:00Z").json("working-memory", "refresh");
  expect([project.has(old), project.has(kept), project.has(`${project.home}/.lerim/workspace/2031/03`)]).toEqual([
    false,
    true,
    false,
  ]);
});

test("a small budget takes whole items, the most useful first, and counts the rest", async () => {
  const project = tempProject();
  const filler = Array.from({ length: 497 }, (_, i) => `Shard ${i} was rebuilt without any trouble.`);
  const useful = [
    { body: "Prefer small commits.", kind: "preference" },
    { body: "Jobs live in Postgres.", primitive: "decision" },
    { body: "Never reuse a lock name.", kind: "pitfall" },
  ];
  await project.importLines([...useful, ...filler]);
  const text = await (await project.open()).currentBrief({ budget: 600 });
  const items = text
    .split("\n")
    .filter((line) => line.startsWith("- "))
    .map((line) => line.replace(/^- \(.*?\) /, ""));
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(600);
  expect(items).toEqual([...useful.map(({ body }) => body), ...filler.reverse().slice(0, items.length - 3)]);
  expect(text).toContain(`${500 - items.length} more memories left out`);
});

test("sitting sends the queue, then prints cards, brief, recent changes and what is due", async () => {
  const project = tempProject({ now: NOON, files: { ".lerim/USER.md": "I review on Mondays." } });
  await project.out("habit", "latency", "5", "--at", "30d");
  project.inStore.write({ ".git/MERGE_HEAD": "" });
  await project.remember("Queued lesson.");
  project.inStore.remove(".git/MERGE_HEAD");
  expect(await project.out("sitting")).toMatch(
    /# Cards[\s\S]*Mondays[\s\S]*# Brief[\s\S]*Queued lesson[\s\S]*# The last two hours[\s\S]*Queued lesson[\s\S]*# Due\n\nlatency/,
  );
  expect(committed(project)).toHaveLength(2);
});

test("a long memory is its title, or with a one-word title its lead too, and one note says how to read on", async () => {
  const project = tempProject();
  const filler = "\nMore on that. ".repeat(60);
  await project.add("feedback_testing", `# Tests\n\nClean up in onTestFinished.${filler}`);
  await project.add("Use a queue", `Jobs wait.${filler}`);
  const { current_file } = await project.json("context-brief", "refresh");
  for (const text of [await (await project.open()).currentBrief(), project.read(current_file)])
    expect(text).toMatch(
      /Use a queue \(…\)\n.*testing: Clean up in onTestFinished\. \(…\)\n\n\(…\) .*lerim show ID.*\n?$/,
    );
});

test("the advice to refresh names the store that was asked for", async () => {
  const project = tempProject();
  for (const flags of [[], ["--global"], ["--project", project.cwd]]) {
    const advice = `\`${["lerim working-memory refresh", ...flags].join(" ")}\``;
    expect((await project.json("working-memory", "status", ...flags)).suggested_action).toContain(advice);
    expect((await project.run("working-memory", "show", ...flags)).stderr).toContain(advice);
  }
});

import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { SECTIONS, sectionOf } from "../../lib/model/record/usefulness.js";
import { decisionText } from "../../lib/model/text/decision.js";
import { tempProject } from "../support/project.js";

const notes = (count, more = {}) =>
  Array.from({ length: count }, (_, i) => ({ body: `Shard ${i} was rebuilt without any trouble.`, ...more }));
const opening = async (project) => (await project.open()).context({ event: "start" });
const brief = async (project, budget) => (await project.open()).currentBrief({ budget });

test("an old pinned memory comes before 400 newer notes, although it has a scope", async () => {
  const project = tempProject();
  const body = "Never run terraform apply locally.";
  await project.importLines([{ body, pinned: true, applies: ["infra/**"], created: "2020-01-01" }, ...notes(400)]);
  for (const text of [await opening(project), await brief(project, 300)])
    expect(text).toMatch(/## Pinned\n- .*terraform apply locally\. \[in infra\/\*\*\]\n/);
});

test("pinned memories that overflow the opening are counted", async () => {
  const project = tempProject();
  await project.importLines(notes(200, { pinned: true }));
  const text = await opening(project);
  const left = 200 - text.match(/^- /gm).length;
  expect(left).toBeLessThan(110);
  expect(text).toContain(`${left} more memories left out, ${left} of them pinned`);
  expect(Buffer.byteLength(text)).toBeLessThan(7900);
});

test("what waits is a topic in the opening, and takes only the spare room of a brief", async () => {
  const project = tempProject();
  await project.importLines([
    { body: "Write short subjects.", created: "2020-01-01" },
    ...notes(100, { applies: ["services/billing/**/*.go"] }),
    { body: "Pass the region.", commands: ["helm upgrade"] },
  ]);
  expect(await opening(project)).toMatch(
    /## Lessons\n.*short subjects\.\n\n101 more memories left out.* Topics: files in services\/billing; running helm\.$/,
  );
  expect(await brief(project, 600)).toMatch(
    /short subjects\.\n.*region\. \[when running helm upgrade\]\n.*\[in services/,
  );
});

test("a cited memory is shown with its path, and rewordings take one place", async () => {
  const project = tempProject({ files: { "worker.ts": "work();\n" } });
  await project.out("remember", "Never dispose the context mid-stream.", "--cite", "worker.ts");
  await project.importLines([
    "Never commit the .env file.",
    "Do not commit .env files.",
    "The .env file must not be committed.",
    "Avoid committing the .env file.",
  ]);
  const text = await brief(project);
  expect(text).toContain("mid-stream. [cites worker.ts]");
  expect(text.match(/\.env/g)).toHaveLength(1);
});

test.each([
  ["decision", "Decisions"],
  ["Decisions", "Decisions"],
  ["ADR", "Decisions"],
  ["gotcha", "Pitfalls"],
  ["gotchas", "Pitfalls"],
  ["how-to", "Procedures"],
  ["insight", "Lessons"],
])("the kind %s is listed under %s", (kind, title) => {
  expect(SECTIONS[sectionOf({ kind, primitive: "learning" })].title).toBe(title);
});

test.each([
  "## Context\nWhy?\n## Decision\n\nUse cron.\n## Consequences\nFew.",
  "## Decision Drivers\nCost.\n## Decision Outcome\nUse cron.\n### Consequences\nFew.",
  "Decision\n--------\nUse cron.\n\nStatus\n------\nDone.",
  "Why?\n\n**Decision:** Use cron.",
])("the decision of %j is found", (body) => {
  expect(decisionText(body).trim()).toMatch(/^(\*\*Decision:\*\* )?Use cron\.$/);
});

test("a prompt that matches a long decision gets the decision", async () => {
  const project = tempProject();
  const context = `Which broker should carry invoice webhooks?${"\nMore on that.".repeat(60)}`;
  await project.add("Message transport", `## Context\n${context}\n## Decision\nWe will use NATS.`);
  const prompt = "Which broker should carry invoice webhooks?";
  expect(await (await project.open()).context({ event: "prompt", prompt })).toContain("transport: We will use NATS.");
});

test("a brief's commands name the store that its reader asked for", async () => {
  const project = tempProject();
  await project.importLines(notes(30));
  await project.out("context-brief", "refresh", "--budget", "400");
  const shown = await project.in("..").out("context-brief", "show", "--project", project.cwd);
  const words = /`lerim (search .*?)`/.exec(shown)[1].replace("WORDS", "shard").split(" ");
  expect(await project.in("..").out(...words)).toContain("Shard");
});

test("with a read-only global store, the page is in the project's, without personal memories", async () => {
  const project = tempProject();
  await project.remember("The pool size is 10.");
  await project.out("remember", "I like tabs.", "--global");
  const store = await project.open();
  const { mkdtempSync } = fs;
  const sandbox = vi.spyOn(fs, "mkdtempSync").mockImplementation((path) => {
    if (path.startsWith(`${project.home}/.lerim`)) throw Object.assign(new Error("read-only"), { code: "EROFS" });
    return mkdtempSync(path);
  });
  onTestFinished(() => sandbox.mockRestore());
  const { current_file } = await store.refreshPage("context-brief");
  expect(current_file).toContain(`${project.cwd}/.lerim/workspace/current/`);
  expect(await project.json("context-brief", "status")).toMatchObject({ availability: "available", current_file });
  expect(await project.out("context-brief", "show")).toContain("pool size");
  expect(project.read(current_file)).not.toContain("tabs");

  await project.out("context-brief", "refresh");
  expect(await project.out("context-brief", "show")).toContain("tabs");
  await store.refreshPage("context-brief");
  await project.out("memory", "reset", "--scope", "project", "--yes");
  expect([project.has(current_file), (await project.json("context-brief", "path")).exists]).toEqual([false, false]);
});

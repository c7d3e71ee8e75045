import fs from "node:fs";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { claudeLines } from "../support/transcripts.js";
import { capped, times } from "./capped.js";

const KB = 1024;
const MB = 1024 * KB;
const NOTE = ".lerim/memory/learnings/note.md";
const x = (length) => "x".repeat(length);

const add = (project, body, ...flags) => capped(project, ["memory", "add", "--body", "-", ...flags], body);
const remember = (project, ...flags) => capped(project, ["remember", "Builds are cached.", ...flags]);
const habit = (project, ...args) => capped(project, ["habit", ...args]);
const importing = (project, text) => capped(project.write({ "in.jsonl": text }), ["import", "in.jsonl"]);
const listing = (project, files) => capped(project.write(files), ["memory", "list"]);
const front = (project, block) => listing(project, { [NOTE]: `---\n${block}\n---\nBody.` });

/** A file of this size that takes no room on disk past its `start`. */
function sparse(project, path, size, start = "") {
  fs.truncateSync(project.write({ [path]: start }).path(path), size);
  return project;
}

/** The limit, the most that it allows, a command that is given that much, and what is said about one more. */
const REFUSED = [
  ["sentences of a claim", 2, (p, n) => capped(p, ["remember", "It is so. ".repeat(n)]), /two sentences/],
  ["body", 256 * KB, (p, n) => add(p, x(n), "--title", "Big"), /limit is 256 KB/],
  ["stdin", 512 * KB, (p, n) => add(p, "Text.".padEnd(n), "--title", "Padded"), /larger than 512 KB/],
  ["title", 1000, (p, n) => add(p, "Text.", "--title", "😀".repeat(n)), /title is limited to 1000/],
  ["source", 1000, (p, n) => remember(p, "--source", x(n)), /source is limited to 1000/],
  ["kind", 100, (p, n) => remember(p, "--kind", x(n)), /kind is limited to 100/],
  ["tag", 100, (p, n) => remember(p, "--tags", x(n)), /tag is limited to 100/],
  ["tags", 64, (p, n) => remember(p, "--tags", times(n, (i) => `t${i}`).join()), /limit is 64/],
  [
    "citations",
    32,
    (p, n) => remember(p.write({ a: "x\n".repeat(n) }), ...times(n, (i) => `--cite=a:${i + 1}`)),
    /32 places/,
  ],
  ["cited file", 4 * MB, (p, n) => remember(p.write({ a: x(n) }), "--cite", "a"), /up to 4 MB/],
  ["evidence", 2000, (p, n) => capped(p, ["forget", "kept", "--why", x(n)]), /limited to 2000/],
  [
    "query",
    64 * KB,
    (p, n) =>
      capped(p, [
        "search",
        times(n, (i) => `w${i}`)
          .join(" ")
          .slice(0, n - 1) + x(1),
      ]),
    /65536 characters/,
  ],
  ["habit's name", 100, (p, n) => habit(p, x(n), "1"), /name is limited to 100/],
  ["habit's unit", 100, (p, n) => habit(p, "size", "1", "--unit", x(n)), /unit is limited to 100/],
  ["habit's source", 1000, (p, n) => habit(p, "size", "1", "--source", x(n)), /source is limited to 1000/],
  ["habit's value", 64, (p, n) => habit(p, "size", "1".repeat(n)), /is not a number/],
  ["habit's cadence", 100, (p, n) => habit(p, "size", "1", "--every", `${n}y`), /up to 100 years/],
  [
    "imported line",
    2 * MB,
    (p, n) => importing(p, `${'{"body":"Text.","other":"'.padEnd(n - 2, "x")}"}`),
    /line 1: The line is over 2 MB/,
  ],
  [
    "import",
    200 * MB,
    (p, n) => capped(sparse(p.write({ "in/a.md": "Text." }), "in/b.md", n - 5), ["import", "in"]),
    /more than 200 MB/,
  ],
];

test.each(REFUSED)("%s: %d is taken, and one more is refused", async (_name, most, run, refusal) => {
  const project = tempProject();
  await project.add("Kept", "This was here before.");
  const head = project.inStore.git("rev-parse", "HEAD");

  const past = await run(project, most + 1);
  expect(past.stderr).toMatch(refusal);
  expect(past.code).toBeOneOf([1, 2]);
  expect(project.inStore.git("rev-parse", "HEAD")).toBe(head);
  expect(project.inStore.git("status", "--porcelain")).toBe("");

  expect(await run(project, most)).toMatchObject({ code: 0, stderr: expect.not.stringMatching(refusal) });
  expect(await project.json("check")).toMatchObject({ ok: true });
});

const SKIPPED = [
  ["memory file", MB, (p, n) => listing(p, { [NOTE]: "Body.\n".padEnd(n, "x") }), /note.md:1: It is larger than 1 MB/],
  ["card", MB, (p, n) => capped(p.write({ ".lerim/USER.md": x(n) }), ["cards"]), /at most 1 MB/],
  ["settings", MB, (p, n) => listing(p, { ".lerim/lerim.json": "{}".padEnd(n) }), /lerim.json is larger than 1 MB/],
  ["front matter's size", 256 * KB, (p, n) => front(p, "other: ".padEnd(n - 1, "x")), /over 256 KB/],
  ["front matter's lines", 2000, (p, n) => front(p, times(n, (i) => `k${i}: v`).join("\n")), /2000 lines/],
  [
    "front matter's depth",
    16,
    (p, n) => front(p, `other:\n  ${"[".repeat(n - 1)}${"]".repeat(n - 1)}`),
    /nested too deeply/,
  ],
];

test.each(SKIPPED)("%s: %d is read, and one more is named and blocks nothing", async (_name, most, run, warning) => {
  const project = tempProject({ files: { ".lerim/memory/learnings/kept.md": "This was here before." } });
  expect(await run(project, most)).toMatchObject({ code: 0, stderr: "" });
  expect(await run(project, most + 1)).toMatchObject({ code: 0, stderr: expect.stringMatching(warning) });
  expect(await project.found("before")).toEqual(["This was here before."]);
});

test.each([NOTE, ".lerim/USER.md", ".lerim/lerim.json", ".lerim/memory/habits/a/a.jsonl"])(
  "8 GB at %s is never read",
  async (path) => {
    const project = tempProject();
    await project.remember("This was here before.");
    sparse(project, path, 8 * 1024 * MB);
    for (const args of [["search", "before"], ["sitting"], ["status"], ["remember", "Builds are cached."]])
      expect(await capped(project, args)).toMatchObject({ code: 0 });
  },
);

test.each([
  [1000, ["1"]],
  [1001, []],
])("after %d bad lines, a habit's file gives the readings %j", async (count, values) => {
  const text = `${"x\n".repeat(count)}{"habit":"a","value":1,"at":"2020-01-01"}`;
  const project = tempProject({ files: { ".lerim/memory/habits/a/a.jsonl": text } });
  expect((await project.json("habit")).map(({ digits }) => digits)).toEqual(values);
  expect((await capped(project, ["check"])).stdout.includes("the rest of the file is skipped")).toBe(count > 1000);
});

test.each([
  [8 * MB, true],
  [8 * MB + 1, false],
])("a hook's input of %d bytes is answered: %s", async (size, isAnswered) => {
  const project = tempProject();
  await project.remember("Builds are cached.");
  const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "a", cwd: project.cwd }).padStart(size);
  const { code, stdout } = await capped(project, ["hook"], input);
  expect([code, stdout.includes("Builds are cached.")]).toEqual([0, isAnswered]);
});

test("a transcript with over 256 MB that is new is named, and blocks no other", async () => {
  const project = tempProject();
  const folder = `${project.home}/.claude/projects/p`;
  project.write({ [`${folder}/one.jsonl`]: claudeLines(project.cwd, ["Remember that builds are cached."]) });
  sparse(project, `${folder}/two.jsonl`, 256 * MB + 1, claudeLines(project.cwd, ["Hello."], { id: "two" }));
  const { stdout, stderr } = await capped(project, ["sync"]);
  expect(stdout + stderr).toContain("more than 256 MB");
  expect(await project.found("cached")).not.toEqual([]);
});

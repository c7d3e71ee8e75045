import { expect, test } from "vitest";
import { everyByte, tempProject } from "../support/project.js";
import { BIN } from "../support/sandbox.js";
import { claudeLines } from "../support/transcripts.js";

const TOLD = /Left out the text marked <private>/;
const scopes = ({ memories }) => Object.fromEntries(memories.map(({ title, scope }) => [title, scope]));

function worktreeOf(project) {
  project.git("commit", "-q", "--allow-empty", "-m", "Start");
  project.git("worktree", "add", "-q", "../tree");
  return project.in("../tree");
}

test("a folder's ignored files are skipped and listed, and a personal file is served only in its project", async () => {
  const project = tempProject({
    files: {
      ".gitignore": "CLAUDE.local.md\nscratch/\n",
      "CLAUDE.local.md": "# Mine\nMy sandbox is zebra.",
      "scratch/plan.md": "# Plan\nA rough plan.",
      "vendor/.gitignore": "own.md\n",
      "vendor/own.md": "# Own\nzebra",
      "guide.md": "# Guide\nDeploy on Tuesdays.",
    },
  });
  project.git("init", "-q", "vendor");
  const store = await project.open();
  const all = await store.import(".");
  expect(scopes(all)).toEqual({ Guide: "project" });
  expect(all.skipped.map(({ path }) => path).sort()).toEqual(
    ["CLAUDE.local.md", "scratch/plan.md", "vendor/own.md"].map((path) => project.path(path)),
  );
  expect(scopes(await store.import("scratch"))).toEqual({ Plan: "project" });
  expect(scopes(await store.import("CLAUDE.local.md"))).toEqual({ "Mine: My sandbox is zebra.": "global" });
  expect(everyByte(project)).not.toContain("zebra");
  project.git("init", "-q", "../other");
  const found = await Promise.all(
    [project, worktreeOf(project), project.in("../other")].map((at) => at.found("sandbox")),
  );
  expect(found.map(({ length }) => length)).toEqual([1, 1, 0]);
});

test("an agent's memory is personal, and belongs to the project that it was kept for, unless it is shared", async () => {
  const project = tempProject();
  const folder = `.claude/projects/${project.cwd.replace(/[^a-z\d]/gi, "-")}/memory`;
  const home = project.in(project.home).write({
    [`${folder}/MEMORY.md`]: "# Notes\nThe user is interviewing elsewhere.",
    [`${folder}/role.md`]: "---\nname: Role\ntype: user\n---\nA data engineer.",
    ".claude/CLAUDE.md": "# Style\nAnswer briefly.",
  });
  project.git("init", "-q", "../other");
  const other = project.in("../other");
  expect(scopes(await (await other.open()).import("~/.claude"))).toEqual({
    Notes: "global",
    Role: "global",
    "Style: Answer briefly.": "global",
  });
  expect([(await project.live()).length, await other.live()]).toEqual([3, [expect.stringContaining("briefly")]]);
  expect(scopes(await project.json("import", home.path(folder), "--share"))).toEqual({ Notes: "project" });
});

test("private text is left out of every write, and the writer is told", async () => {
  const project = tempProject();
  const notes = [];
  const store = await project.open({ onNote: (note) => notes.push(note) });
  const secret = "<private>zebra. One. Two.</private>";
  const { memory } = await store.remember(`Deploy ${secret} on Tuesdays.`, { tags: [secret] });
  expect(memory.body).toBe("Deploy on Tuesdays.");
  await store.add({ title: `Hosts ${secret}`, body: "Two hosts. <Private>zebra" });
  await store.edit(memory.id, { text: `Deploy on Fridays.${secret}`, title: secret });
  await store.forget(memory.id, { why: `Wrong ${secret}` });
  project.write({
    "in/a.md": `<private>\n# zebra\n</private>\n# Open\nOpen text.`,
    "in/b.jsonl": `{"body":"${secret}"}\n{"body":"Kept.","tags":["\\u003cprivate>zebra"]}\n`,
  });
  expect(Object.keys(scopes(await store.import("in"))).sort()).toEqual(["Kept.", "Open"]);
  expect((await project.run("habit", "runs", "3", "--source", `log${secret}`)).stderr).toMatch(TOLD);
  expect(notes.filter((note) => TOLD.test(note))).toHaveLength(6);
  expect(everyByte(project)).not.toMatch(/zebra|Unchanged/);
});

test("a model never sees private text, and what sync keeps of a person stays in that project", async () => {
  const plain = tempProject();
  const home = plain.in(plain.home).write({
    ".claude/projects/p/one.jsonl": claudeLines(plain.cwd, [
      "Remember that I prefer <private>zebra</private> tabs.",
      "Go on. <private>zebra",
    ]),
    "model.sh": `cat >> "$HOME/sent"; echo '{"summary":"Talked about tabs.","claims":[]}'`,
  });
  const project = plain.with({ LERIM_MODEL_COMMAND: `sh ${home.path("model.sh")}` });
  expect((await project.run("sync")).stderr).toMatch(TOLD);
  expect((await project.run("ask", "prefer tabs <private>zebra</private>")).stderr).toMatch(TOLD);
  expect(home.read("sent")).toMatch(/Go on.*Question: prefer tabs/s);
  expect(home.read("sent") + everyByte(home)).not.toContain("zebra");
  project.git("init", "-q", "../other");
  expect([(await worktreeOf(project).found("tabs")).length, await project.in("../other").found("tabs")]).toEqual([
    2,
    [],
  ]);
});

test("a pipe is read, two pipes do not replace each other, and an endless one is refused", async () => {
  const project = tempProject();
  const shell = (script) => project.exec("bash", ["-c", script, process.execPath, BIN]);
  const results = [
    await project.pipe("# One\nFirst note.", "import", "-"),
    await shell(`printf '# Two\\nSecond note.' | "$0" "$1" import /dev/stdin`),
    await shell(`"$0" "$1" import <(echo '{"body":"Third note."}')`),
  ];
  expect(results).toMatchObject([{ code: 0 }, { code: 0 }, { code: 0 }]);
  expect(await project.live()).toHaveLength(3);
  expect(await project.run("import", "/dev/zero")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Refused (size)"),
  });
});

test("neither import nor sync brings purged text back, into either store", async () => {
  const claim = "The zebra contract ends in March.";
  const project = tempProject({ files: { "deal.md": claim } });
  const store = await project.open();
  const { memories } = await store.import("deal.md");
  await project.out("purge", memories[0].id, "--yes");
  project.write({ "deal.local.md": claim, "deal.jsonl": JSON.stringify({ body: claim }) });
  expect(await store.import(".")).toMatchObject({ added: 0, forgotten: 3 });
  project.in(project.home).write({
    ".claude/projects/p/one.jsonl": claudeLines(project.cwd, [
      `Remember: ${claim}`,
      "Remember: Deploys are on Tuesdays.",
    ]),
  });
  expect((await store.sync()).transcripts).toMatchObject([
    { added: [{ body: "Deploys are on Tuesdays." }], rejected: ["it was purged"] },
  ]);
  expect([await store.search("zebra"), everyByte(project).includes("zebra")]).toEqual([[], false]);
});

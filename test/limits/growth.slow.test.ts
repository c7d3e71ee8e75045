import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { capped, times } from "./capped.js";

// Each input is within the limits. Work that grew with its square would run out of heap, stack or time.

const id = (i) => (0xa00000000000 + i).toString(16);

function storeOf(count, bodyOf, supersedes = () => []) {
  const file = (i) => [
    `.lerim/memory/learnings/${i}.md`,
    `---\nid: ${id(i)}\ntitle: ${bodyOf(i)}\ncreated: ${1.6e12 + i}\nsupersedes: [${supersedes(i).map(id)}]\n---\n${bodyOf(i)}`,
  ];
  return tempProject({ files: Object.fromEntries(times(count, file)) });
}

async function json(project, ...args) {
  const { code, stdout, stderr } = await capped(project, ["--json", ...args]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

const port = (i) => `The api port is ${i}.`;

test("one claim can replace more memories than front matter has lines", async () => {
  const project = storeOf(2100, port);
  expect((await json(project, "consolidate")).closes).toHaveLength(2099);
  expect((await json(project, "remember", port(9999))).closed).toHaveLength(2100);
  expect(await project.live()).toEqual([port(9999)]);
});

test("a chain that forks 1,000 times leaves each of its rivals in doubt once", async () => {
  const project = storeOf(2001, port, (i) => (i ? [(i - 1) & ~1] : []));
  expect(await json(project, "search", "api", "--limit", "1")).toMatchObject([{ contested: true }]);
  expect(await json(project, "consolidate")).toMatchObject({ live: 1001, closes: [], mayReplace: { length: 1000 } });
});

test("a denial reaches past the claims that were written nearest to it", async () => {
  const project = storeOf(601, (i) => (i < 600 ? `The api supports f${i}.` : "The api no longer supports f0."));
  expect((await json(project, "consolidate")).closes).toMatchObject([{ old: { id: id(0) }, new: { id: id(600) } }]);
});

test("folders may nest as deep as a path can", async () => {
  const depth = process.platform === "linux" ? 1950 : 400;
  const project = tempProject({ files: { [`.lerim/memory/learnings/${"d/".repeat(depth)}a.md`]: port(1) } });
  try {
    expect(await json(project, "check")).toMatchObject({ ok: true });
    expect(await project.live()).toEqual([port(1)]);
  } finally {
    // Node's own removal recurses.
    await project.exec("rm", ["-rf", ".lerim"]);
  }
});

test("files of one enormous run are searched, checked, reported and forgotten", async () => {
  const runs = [" ", "`", "[", "-", ".", "a", "\u0323\u0301"];
  const file = (run, i) => [
    `.lerim/memory/learnings/run${i}.md`,
    `# needle ${run.repeat((1024 * 1024 - 12) / Buffer.byteLength(run))}${i}`,
  ];
  const project = tempProject({ files: Object.fromEntries(runs.map(file)) });
  expect(await json(project, "search", "needle")).toHaveLength(runs.length);
  await json(project, "report");
  expect(await json(project, "forget", "run5", "--why", "noise")).toMatchObject({ closed: { why: "noise" } });
  expect(await json(project, "check")).toMatchObject({ ok: true });
});

const nested = `${"[".repeat(200_000)}${"]".repeat(200_000)}`;

test.each([
  ["20 million empty lines", () => `${"\n".repeat(20_000_000)}{"body":"Text."}`],
  ["JSON that nests 200,000 deep, under a key given twice", () => `{"body":"Text.","x":${nested},"X":${nested}}`],
])("an import reads past %s", async (_name, text) => {
  const project = tempProject({ files: { "in.jsonl": text() } });
  expect(await json(project, "import", "in.jsonl")).toMatchObject({ added: 1 });
});

import fs from "node:fs";
import { expect, test } from "vitest";
import { fingerprintOf } from "../../lib/model/record/fingerprint.js";
import { tempProject } from "../support/project.js";

const CITED = "function retry() {\n  return 3;\n}\n";
const CLAIM = "The webhook sender retries three times.";

async function cited() {
  const project = tempProject({ files: { "src/a.js": `// top\n${CITED}`, "src/twin.js": CITED } });
  project.commitAll();
  await project.in("src").remember(CLAIM, "--cite", "a.js:2-4");
  return project;
}

test.each([
  ["lines above it are added", (project) => project.write({ "src/a.js": `1\n2\n3\n${CITED}` }), "moved"],
  [
    "it is indented and saved with CRLF",
    (project) => project.write({ "src/a.js": `// top\n${CITED}`.replaceAll("\n", "\r\n\t") }),
    "unchanged",
  ],
  ["its file is renamed", (project) => fs.renameSync(project.path("src/a.js"), project.path("b.ts")), "moved"],
  ["the rename is committed", (project) => [project.git("mv", "src/a.js", "b.js"), project.commitAll()], "moved"],
  [
    "it moves to another file",
    (project) => project.write({ "src/a.js": "// top\n", "lib.js": `x\n${CITED}` }),
    "moved",
  ],
  [
    "it is edited, though an old copy is not",
    (project) => project.write({ "src/a.js": CITED.replace("3", "5"), "src/twin.js": `${CITED}more` }),
    "changed",
  ],
  [
    "it is edited, and a backup keeps the old text",
    (project) => project.write({ "src/a.js": CITED.replace("3", "5"), "src/a.js.orig": CITED }),
    "changed",
  ],
  ["its file is deleted", (project) => project.remove("src/a.js"), "gone"],
])("cited code when %s", async (_name, change, state) => {
  const project = await cited();
  change(project);
  const stale = state === "changed" || state === "gone";
  expect(await project.json("search", "webhook")).toMatchObject([
    { stale, cites: [{ path: "src/a.js", from: 2, to: 4, state }] },
  ]);
  expect(await project.json("stale")).toHaveLength(Number(stale));
});

const TWINS = "function a() {\n  return 3;\n}\nfunction b() {\n  return 3;\n}\n";

test.each([
  ["it is edited", { "a.js": TWINS.replace(/3(?=;\n}\n$)/, "5") }, { state: "changed" }],
  ["its twin is edited", { "a.js": TWINS.replace("3", "5") }, { state: "unchanged" }],
  ["both move", { "a.js": `\n${TWINS}` }, { state: "moved", now: "a.js:6" }],
  ["its file is renamed", { "b.js": TWINS }, { state: "moved", now: "b.js:5" }],
  ["it is edited in a renamed file", { "b.js": TWINS.replace(/3(?=;\n}\n$)/, "5") }, { state: "gone" }],
  ["both are edited, and a new file says the same", { "a.js": "x\n", "b.js": TWINS }, { state: "changed" }],
])("a short line with a twin in its file, when %s", async (_name, files, cited) => {
  const project = tempProject({ files: { "a.js": TWINS } });
  project.commitAll();
  await project.remember(CLAIM, "--cite", "a.js:5");
  project.remove("a.js");
  project.write(files);
  expect(await project.json("search", "webhook")).toMatchObject([{ cites: [cited] }]);
});

test("search, brief and hook mark a stale claim, and citing it again renews it", async () => {
  const project = await cited();
  project.write({ "src/a.js": "const retries = 3;\n" });
  const hook = await project.pipe(
    JSON.stringify({ prompt: "How many times does the webhook sender retry?" }),
    "hook",
    "prompt",
  );
  for (const output of [await project.out("search", "webhook"), await project.out("sitting"), hook.stdout])
    expect(output).toContain("[stale");
  expect(await project.json("remember", CLAIM, "--cite", "src/a.js")).toMatchObject({
    status: "added",
    closed: [{ body: CLAIM }],
  });
  expect((await project.json("remember", CLAIM, "--cite", "src/a.js")).status).toBe("duplicate");
  expect(await project.json("stale")).toEqual([]);
});

test("a citation must be text inside the project", async () => {
  const project = tempProject({ files: { "a.js": "one\n\n", "../outside.txt": "secret" } });
  fs.symlinkSync("../outside.txt", project.path("link.txt"));
  for (const place of ["missing.js", "a.js:0", "a.js:2", "a.js:1-9", "a.js:2-1", "../outside.txt", "link.txt", "."]) {
    expect(await project.run("remember", "Claim.", "--cite", place), place).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Cannot cite/),
    });
  }
});

test.each([
  ["missing.ts", "does not exist"],
  ["missing.ts:3", "does not exist"],
  ["src", "is a folder"],
  [".", "is a folder"],
  ["../outside.txt", "is outside the project"],
  ["big.txt", "is larger than 4 MB"],
])("citing %s says that it %s", async (place, cause) => {
  const project = tempProject({
    files: { "src/a.js": "a", "../outside.txt": "b", "big.txt": "c".repeat(2 ** 22 + 1) },
  });
  expect(await project.run("remember", "Claim.", "--cite", place)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
});

test("fingerprints are part of the format", () => {
  expect(fingerprintOf(["const a = 1;", "  é"])).toMatchInlineSnapshot(`"ed5d28b4d05d5bf5"`);
});

test("moves are traced from each citation's own commit", async () => {
  const project = await cited();
  project.write({ "src/b.js": "const timeoutSeconds = 30;\n", "copy.js": "const timeoutSeconds = 30;\n" });
  project.commitAll();
  await project.remember("The webhook timeout is half a minute.", "--cite", "src/b.js:1");
  project.write({ "src/a.js": "// top\n", "lib.js": `x\n${CITED}`, "src/b.js": "const timeoutSeconds = 5;\n" });
  project.commitAll();
  expect(await project.json("stale")).toMatchObject([{ cites: [{ path: "src/b.js", state: "changed" }] }]);
});

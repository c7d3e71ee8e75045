import { expect, test } from "vitest";
import { wordsOf } from "../../cli/parse/command.js";
import { TOPICS } from "../../cli/registry.js";
import manifest from "../../package.json";
import { tempProject } from "../support/project.js";
import { BIN } from "../support/sandbox.js";

test("every command is registered, and its help shows an example and changes nothing", async () => {
  const project = tempProject();
  const overview = await project.out("--help");
  expect(overview.split("\n\n")[1]).toMatch(/^Every day:\n {2}setup .*\n {2}remember /);
  for (const topic of TOPICS) {
    const { commands } = await topic.load();
    expect(new Set(commands.map((command) => wordsOf(command)[0]))).toEqual(new Set(topic.words));
    for (const command of commands) {
      const name = wordsOf(command).join(" ");
      expect(overview).toContain(command.usage);
      expect(await project.out(...wordsOf(command), "--help")).toMatch(
        new RegExp(`^lerim ${name}[\\s\\S]*Examples:\\n.*lerim ${name}`),
      );
    }
  }
  expect(project.has(".lerim")).toBe(false);
});

test("--version, completion and usage errors", async () => {
  const project = tempProject();
  expect(await project.out("--version")).toBe(`${manifest.version}\n`);
  expect(await project.out("completion")).toMatch(/complete .* lerim\n###-end-lerim-completions-###\s*$/);
  expect(await project.out("--get-yargs-completions", "lerim", "memory", "")).toMatch(/^add$/m);
  expect(await project.run("remembr", "x")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Did you mean remember/),
  });
  for (const args of [[], ["memory"], ["memory", "nope"], ["search"], ["--nope"], ["status", "extra"]]) {
    expect((await project.run(...args)).code, args.join(" ")).toBe(2);
  }
  expect((await project.with({ LERIM_NOW: "soon" }).run("status")).stderr).toMatch(/LERIM_NOW/);
});

test.each([
  [["serach", "x"], /Did you mean search\?/],
  [["list"], /Did you mean memory list or project list\?/],
  [["undo"], /Did you mean restore\?/],
  [["search", "x", "--limt", "3"], /Unknown flag: --limt\nDid you mean --limit\?/],
  [["memory", "add", "--titel", "x", "--body", "y"], /Did you mean --title\?/],
  [["search", "--force"], /goes after --/],
  [["search", "x", "--as-of"], /--as-of needs a value/],
  [["forget", "3f9c", "--why", "it", "broke"], /Unexpected word: broke. Text with spaces needs quotes/],
])("%j is answered with the way out", async (args, advice) => {
  expect(await tempProject().run(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(advice) });
});

test("help is one JSON value under --json, and no spelling of it runs the command", async () => {
  const project = tempProject();
  await project.remember("Kept.");
  expect((await project.json()).help).toContain("Write and find:");
  for (const flag of ["--help", "-h", "--h"])
    expect((await project.json("memory", "reset", "--yes", flag)).help).toMatch(/^lerim memory reset/);
  expect(await project.live()).toEqual(["Kept."]);
});

test("--tag and --tags are one flag", async () => {
  const project = tempProject();
  expect((await project.remember("Tagged.", "--tag", "a", "--tags=b,c")).tags).toEqual(["a", "b", "c"]);
  expect([await project.live("--tags", "a,c"), await project.live("--tags", "a,d")]).toEqual([["Tagged."], []]);
});

test("a reader that stops early gets no error, and a slow one gets everything", async () => {
  const project = tempProject();
  await project.importLines(Array.from({ length: 20 }, (_, i) => `${i} ${"word ".repeat(20_000)}`));
  const lerim = `"${process.execPath}" "${BIN}" export`;
  expect(await project.exec("sh", ["-c", `${lerim} | head -c 1`])).toMatchObject({ stdout: "{", stderr: "" });
  expect((await project.exec("sh", ["-c", `${lerim} | (sleep 0.3; wc -l)`])).stdout.trim()).toBe("20");
});

test("the library answers as the CLI does, and sees other processes", async () => {
  const project = tempProject();
  const store = await project.open();
  const { memory } = await store.remember("The default fuse is CombMNZ.");
  expect(await project.json("show", memory.id)).toEqual(memory);
  await project.remember("A fuse merges rankings.");
  expect(await store.search("default fuse", { limit: 5 })).toEqual(await project.json("search", "default fuse"));
  await expect(store.remember(42)).rejects.toMatchObject({ name: "LerimError", code: "usage" });
});

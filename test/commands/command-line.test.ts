import fs from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { inStore } from "../../cli/output/hints.js";
import { GLOBAL_OPTIONS, plainWords } from "../../cli/parse/parse.js";
import { allCommands } from "../../cli/registry.js";
import { commandLine, suggest } from "../../lib/model/hint.js";
import { connectClient } from "../support/mcp.js";
import { tempProject } from "../support/project.js";
import { BIN, REPOSITORY } from "../support/sandbox.js";

/** Runs the first `lerim WORD …` in a text through a shell, as it was printed. */
async function runPrinted(place, text, word) {
  const [line] = text.match(new RegExp(`lerim ${word} [^\`\\n]*`));
  const script = `lerim() { "$0" "$BIN" "$@"; }; ${line}`;
  return place.with({ BIN }).exec("sh", ["-c", script, process.execPath]);
}

describe("the code cache", () => {
  /** A copy of the program with an empty cache. */
  function installed() {
    const project = tempProject();
    const folder = join(project.home, "cli");
    fs.cpSync(join(REPOSITORY, "dist/cli"), folder, { recursive: true, filter: (path) => !path.endsWith("cache") });
    const cache = join(folder, "cache", `${process.version}-${process.arch}`);
    return {
      run: (...args) => project.exec(process.execPath, [join(folder, "lerim.cjs"), ...args]),
      files: () => fs.readdirSync(cache).map((name) => join(cache, name)),
    };
  }

  test.each([
    ["zeroed in the middle", (bytes) => bytes.fill(0, bytes.length >> 1, (bytes.length >> 1) + 256)],
    ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ["emptied", () => Buffer.alloc(0)],
  ])("is rebuilt when it was %s", async (_how, damage) => {
    const { run, files } = installed();
    const healthy = await run("--version");
    for (const path of files()) fs.writeFileSync(path, damage(fs.readFileSync(path)));

    expect(await run("--version")).toEqual(healthy);
    // A rebuilt file counts one run, and a kept one would count two.
    for (const path of files()) expect(fs.readFileSync(path, "latin1").slice(4, 7)).toBe("[1,");
  });

  test("holds command names, and none of the user's words", async () => {
    const { run, files } = installed();
    for (const args of [["zebrafish"], ["memory", "zebrafish"], ["--project=zebrafish", "status"]]) await run(...args);
    expect(files().map((path) => basename(path))).toEqual(["memory-other", "other", "status"]);
    for (const path of files()) expect(fs.readFileSync(path, "latin1")).not.toContain("zebrafish");
  });
});

describe("flags before the command", () => {
  test.each([
    ["--limit 5 search x", "search x"],
    ["--all --json search status", "search status"],
    ["--source status remember x", "remember x"],
    ["--tag a --project search memory --limit=2 list", "memory list"],
    ["memory --title search add", "memory add"],
    ["--limit 5 serach x", "serach x"],
  ])("%s", async (line, words) => {
    expect((await plainWords(line.split(" "))).join(" ")).toBe(words);
  });

  test("a flag is a switch in every command or in none", async () => {
    const flags = [GLOBAL_OPTIONS, ...(await allCommands()).map(({ options }) => options ?? {})].flatMap(
      Object.entries,
    );
    const switches = new Set(flags.filter(([, { type }]) => type === "boolean").map(([name]) => name));
    expect(flags.filter(([name, { type }]) => type !== "boolean" && switches.has(name))).toEqual([]);
  });

  test("they take effect, and one that the command lacks is named", async () => {
    const project = tempProject();
    await project.importLines(["Otters hold hands.", "Rivers shelter otters."]);
    expect(await project.json("--limit", "1", "search", "otters")).toHaveLength(1);
    expect((await project.run("--limit", "1", "status")).stderr).toContain("Unknown flag: --limit");
  });
});

describe("a suggested command", () => {
  test.each([
    [suggest("restore", ["3f9c"]), "lerim restore 3f9c --project 'my shop'"],
    [suggest("pull", [], { global: true }), "lerim pull --global"],
    [suggest("project list"), "lerim project list"],
    [suggest("habit", [], { help: true }), "lerim habit --help"],
  ])("names the chosen store where it needs one: %#", (suggestion, line) => {
    expect(commandLine(inStore(suggestion, { project: "my shop" }))).toBe(line);
  });

  test("works as printed from outside the project, in output, notes and errors", async () => {
    const project = tempProject();
    const outside = project.in(project.home);
    fs.symlinkSync(project.cwd, outside.path("the team's shop"));
    const chosen = ["--project", "the team's shop"];
    const old = await outside.remember("The API listens on port 8080.", ...chosen);
    const output = await outside.out("remember", "The API listens on port 9090.", ...chosen);

    const error = await outside.run("forget", old.id, "--why", "wrong", ...chosen);
    expect(await runPrinted(outside, error.stderr, "history")).toMatchObject({ code: 0 });
    const restored = await runPrinted(outside, output, "restore");
    expect(await runPrinted(outside, restored.stderr, "supersede")).toMatchObject({ code: 0 });
    expect(await project.live()).toEqual([old.body]);
  });

  test.each(["project", "global"])("from MCP works anywhere, for a memory in the %s store", async (scope) => {
    const project = tempProject();
    const { client, call } = await connectClient(project);
    onTestFinished(() => client.close());
    const { memory } = await call("remember", { text: "Otters hold hands.", scope });
    await call("forget", { id: memory.id, why: "wrong" });
    const { error } = await call("forget", { id: memory.id, why: "wrong" });

    expect(error).toContain(`lerim_history (id "${memory.id.slice(0, 8)}")`);
    expect(await runPrinted(project.in(project.home), error, "restore")).toMatchObject({ code: 0 });
    expect(await project.found("otters")).toEqual([memory.body]);
  });
});

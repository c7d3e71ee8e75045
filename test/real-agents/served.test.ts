import fs from "node:fs";
import { expect, test } from "vitest";
import { claudeCode } from "./agents/claude-code.js";
import { isolatedProject, openSession } from "./session.js";

const RULE = "Field numbers are never reused once published.";
const EVENTS = ["--output-format", "stream-json", "--verbose", "--include-hook-events"];
const READ = "schema/user.proto";

async function prepared(folder = ".") {
  const project = isolatedProject().write({ [READ]: "message User {}\n" });
  await project.remember(RULE, "--applies", "schema/*.proto");
  fs.mkdirSync(project.path(folder), { recursive: true });
  const { run } = await openSession(claudeCode, project, { folder });
  project.commitAll();
  const read = async (path) => {
    const { requests } = await run([...claudeCode.start("Carry on."), ...EVENTS], [claudeCode.turns.read(path)]);
    expect(project.read("../output.txt")).toContain("hook_response");
    expect(project.read("../output.txt")).not.toContain('"outcome":"error"');
    return requests;
  };
  return { project, read };
}

test.each([
  { name: "the root", folder: "." },
  { name: "a subfolder", folder: "schema" },
  { name: "a linked worktree", folder: "../linked", linked: true },
  { name: "the root, with a slow server", folder: ".", delay: 8 },
  { name: "the root, connected for the user too", folder: ".", twice: true },
])("claude-code starts no process for a tool event, from $name", { timeout: 600_000 }, async (setup) => {
  const { project, read } = await prepared(setup.folder);
  if (setup.linked) project.git("worktree", "add", setup.folder);
  if (setup.twice) await project.out("connect", "claude-code", "--global");
  const [program, log] = [project.path("../bin/lerim"), project.path("../started.txt")];
  const spy = `echo "$@" >> "${log}"\n[ "$1" = mcp ] && sleep ${setup.delay ?? 0}\nexec`;
  fs.writeFileSync(
    program,
    fs.readFileSync(program, "utf8").replace("exec", () => spy),
  );
  const requests = await read(project.path(setup.linked ? `${setup.folder}/${READ}` : READ));
  expect(requests.map((sent) => sent.split(RULE).length - 1)).toEqual([0, 1]);
  expect(requests.join()).not.toContain("lerim_hook");
  expect(project.read(log).trim().split("\n").sort()).toEqual([
    "hook prompt",
    "hook session-end",
    "hook session-start",
    "mcp",
  ]);
});

test("claude-code shows no hook's error to a teammate with no lerim", { timeout: 600_000 }, async () => {
  const { project, read } = await prepared();
  project.git("clean", "-fdx", ".claude");
  fs.rmSync(project.path("../bin/lerim"));
  expect((await read(project.path(READ))).join()).not.toContain(RULE);
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { translate } from "../../cli/hook/translate.js";
import { holdLock, tempProject } from "../support/project.js";
import { BIN } from "../support/sandbox.js";

const PORT = "The billing API listens on port 8080.";
const ASK = { hook_event_name: "UserPromptSubmit", prompt: "Which port does the billing API listen on?" };
const START = { hook_event_name: "SessionStart", source: "startup" };

/** Fires the hook from another folder, as agents may, and returns what it printed. */
async function fire(project, input, ...args) {
  const { code, stdout, stderr } = await project
    .in(project.home)
    .pipe(JSON.stringify({ session_id: "s1", cwd: project.cwd, transcript_path: null, ...input }), "hook", ...args);
  expect([code, stderr]).toEqual([0, ""]);
  return stdout && JSON.parse(stdout);
}

const said = async (...args) => (await fire(...args)).hookSpecificOutput?.additionalContext ?? "";

test("a prompt gets a dated, cited fact, once a conversation and again after compaction", async () => {
  const project = tempProject({ now: "2031-03-01T09:00:00Z" });
  const { id } = await project.remember(PORT);
  await project.remember("Releases go out on Tuesdays.");
  expect(await fire(project, ASK)).toEqual({
    hookSpecificOutput: {
      hookEventName: "UserPromptSubmit",
      additionalContext: expect.stringMatching(new RegExp(`^[^\n]+\n- \\(${id.slice(0, 8)}, 2031-03-01\\) ${PORT}$`)),
    },
  });
  expect(await fire(project, ASK, "prompt")).toBe("");
  expect(await said(project, { ...ASK, session_id: "../s2" })).toContain(PORT);
  expect(await said(project, { ...START, source: "compact" })).toContain("Tuesdays");
  expect(await said(project, ASK)).toContain(PORT);
  expect(project.inStore.git("status", "--porcelain")).toBe("");
});

test("idle prompts get nothing, and no prompt gets more than three", async () => {
  const project = tempProject();
  await project.importLines([
    "It is ok to retry.",
    ...[1, 2, 3, 4, 5].map((n) => `Billing API replica ${n} listens on port 808${n}.`),
    ...Array.from({ length: 40 }, (_, i) => `Shard ${i} was rebuilt.`),
  ]);
  for (const prompt of ["ok", "???", "Привет", "", null]) expect(await fire(project, { ...ASK, prompt })).toBe("");
  expect((await Promise.all([said(project, ASK), said(project, ASK)])).join("\n").match(/^- /gm)).toHaveLength(3);
});

test("1,000 overdue habits under a hook registered twice are one short line, once", async () => {
  const reading = (i) => JSON.stringify({ habit: `habit-${i}`, value: i, at: "2020-01-01T00:00:00Z" });
  const project = tempProject({
    files: {
      ".lerim/memory/habits/all/all.jsonl": Array.from({ length: 1000 }, (_, i) => reading(i)).join("\n"),
      ".lerim/USER.md": "日本語のカード。\n".repeat(2000),
    },
  });
  const both = await Promise.all([said(project, START, "session-start"), said(project, START, "session-start")]);
  const [opening, ...others] = both.filter(Boolean);
  expect([others, opening.match(/^.*due.*$/gm)]).toEqual([[], [expect.stringMatching(/^1000 habits are due.{0,80}$/)]]);
  expect(Buffer.byteLength(opening)).toBeLessThan(8000);
  expect(await said(project, { ...START, source: "compact" })).toMatch(/^(?![\s\S]*are due)[\s\S]*カード/);
});

test("each agent gets its own shape", async () => {
  const project = tempProject();
  await project.remember(PORT);
  const cursor = {
    hook_event_name: "beforeSubmitPrompt",
    cursor_version: "3",
    cwd: undefined,
    workspace_roots: [project.cwd],
    conversation_id: "c",
    prompt: ASK.prompt,
  };
  expect(await fire(project, cursor)).toEqual({ additional_context: expect.stringContaining(PORT) });
  expect((await fire(project, { ...ASK, hook_event_name: "BeforeAgent" })).hookSpecificOutput.hookEventName).toBe(
    "BeforeAgent",
  );
  const idle = { hook_event_name: "BeforeAgent", prompt: "ok" };
  expect(await fire(project, idle)).toEqual({});
  expect(await fire(project, { hook_event_name: "PreCompress" }, "compact", "--agent", "gemini")).toEqual({});
  expect(await said(project, idle)).toContain(PORT);
  expect(await fire(project, { hook_event_name: "Stop" })).toBe("");
});

test("Gemini's check for compression before every turn is no compaction", async () => {
  const project = tempProject();
  await project.remember(PORT);
  const prompt = { ...ASK, hook_event_name: "BeforeAgent" };
  const compress = (trigger) =>
    fire(project, { hook_event_name: "PreCompress", trigger }, "compact", "--agent", "gemini");
  expect(await said(project, prompt)).toContain(PORT);
  expect([await compress("auto"), await fire(project, prompt)]).toEqual([{}, {}]);
  await compress("manual");
  expect(await said(project, prompt)).toContain(PORT);
});

test("a prompt's memory names the one that it replaced", async () => {
  const project = tempProject();
  const { id } = await project.remember(PORT);
  await project.out("remember", PORT.replace("8080", "9090"), "--supersedes", id);
  expect(await said(project, ASK)).toContain(`9090. [replaces ${id.slice(0, 8)}]`);
});

test("any input and arguments give exit 0, and one JSON object or nothing", async () => {
  const project = tempProject();
  await project.remember(PORT);
  const either = (...usual) => fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 3 }, fc.jsonValue());
  const event = fc.record({
    hook_event_name: either(
      "SessionStart",
      "UserPromptSubmit",
      "BeforeAgent",
      "preCompact",
      "PreToolUse",
      "constructor",
    ),
    tool_name: either("Read", "Bash", "apply_patch"),
    tool_input: either({ file_path: "\0" }, { command: "cat 'a" }),
    prompt: either(ASK.prompt, "\ud800"),
    session_id: either("s", "..", "x".repeat(5000)),
    source: either("startup", "y".repeat(5000)),
    cwd: either(project.cwd, null, "\0"),
  });
  const input = fc.oneof(
    { arbitrary: event.map((value) => JSON.stringify(value)), weight: 4 },
    fc.json(),
    fc.uint8Array(),
  );
  const word = fc.oneof(
    fc.constantFrom("prompt", "session-start", "--agent", "cursor", "gemini", "--project", "--global", "--json", "--"),
    // Asking for help or the version is the one way to get plain text.
    fc.string().filter((text) => !/^(-h|--help|--version)$/.test(text)),
  );
  await fc.assert(
    fc.asyncProperty(input, fc.array(word, { maxLength: 3 }), async (stdin, args) => {
      const { code, stdout, stderr } = await project.pipe(stdin, "hook", ...args);
      expect([code, stderr]).toEqual([0, ""]);
      if (stdout) expect(Object.keys(JSON.parse(stdout)).join()).toMatch(/^(hookSpecificOutput|additional_context|)$/);
      expect(stdout).toMatch(/^(\{.*\}\n)?$/);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test("with no store, broken input or bad arguments it exits 0 and creates nothing", async () => {
  const project = tempProject();
  for (const input of [
    "",
    "{",
    "null",
    "[]",
    '{"cwd": 7, "prompt": {}}',
    Buffer.from([0xff, 0xfe]),
    JSON.stringify(ASK),
    JSON.stringify(START),
  ]) {
    for (const args of [["prompt"], ["--nonsense", "--project"]])
      expect(await project.pipe(input, "hook", ...args)).toMatchObject({ code: 0, stdout: "", stderr: "" });
  }
  expect([fs.readdirSync(project.cwd), fs.readdirSync(project.home)]).toEqual([[".git"], []]);
});

test("it answers under a held lock, and loads neither yargs nor isomorphic-git nor runs git", async () => {
  const project = tempProject();
  await project.remember(PORT);
  holdLock(project);
  const spy = `const fs = require("fs"), read = fs.readFileSync;
    fs.readFileSync = (path, ...rest) => { const got = read(path, ...rest); if (/YError|GitObject/.test(rest[0] ? got : "")) fs.writeSync(2, path); return got; };
    process.on("exit", () => process.moduleLoadList.includes("NativeModule child_process") && fs.writeSync(2, "git"));`;
  project.write({ "../spy.cjs": spy });
  const run = (args, input) =>
    project.exec(process.execPath, ["--require", "../spy.cjs", BIN, ...args], { input: JSON.stringify(input) });
  for (const input of [START, ASK])
    expect(await run(["hook"], input)).toMatchObject({ stdout: expect.stringContaining(PORT), stderr: "" });
  expect((await run(["status"], {})).stderr).not.toBe("");
});

const PATCH =
  "*** Begin Patch\r\n*** Update File: a.ts\r\n*** Move to: b.ts\r\n+*** Add File: no\r\n*** Delete File: c d.ts\r\n";
const MAKE = { command: "make" };

test.each([
  ["PreToolUse", "Read", { file_path: "/p/a.ts" }, {}, { read: ["/p/a.ts"] }],
  ["PreToolUse", "Edit", '{"file_path":"/p/a.ts"}', { error: "" }, { edited: ["/p/a.ts"] }],
  ["PreToolUse", "NotebookEdit", { notebook_path: "/p/a.ipynb" }, {}, { edited: ["/p/a.ipynb"] }],
  ["PreToolUse", "Grep", { path: "/p/a.ts" }, {}, { read: ["/p/a.ts"] }],
  ["PreToolUse", "Grep", { path: "/p/src" }, {}, null],
  ["PreToolUse", "WebFetch", { path: "a.ts" }, {}, null],
  ["PreToolUse", "PowerShell", MAKE, {}, MAKE],
  [
    "PostToolUse",
    "Bash",
    MAKE,
    { tool_response: { stdout: "x", interrupted: false } },
    { ...MAKE, output: "x", failed: false },
  ],
  ["PostToolUseFailure", "Bash", MAKE, { error: "x" }, { ...MAKE, output: "x", failed: true }],
  ["PreToolUse", "apply_patch", { command: PATCH }, {}, { edited: ["a.ts", "b.ts", "c d.ts"] }],
  ["PostToolUse", "Bash", MAKE, { tool_response: "x" }, { ...MAKE, output: "x" }],
  ["AfterTool", "replace", { file_path: "a.ts" }, {}, { edited: ["a.ts"] }],
  ["AfterTool", "read_file", { file_path: "a.ts" }, { tool_response: { error: { message: "x" } } }, null],
  [
    "AfterTool",
    "run_shell_command",
    { ...MAKE, dir_path: "sub" },
    { tool_response: { llmContent: "x\nExit Code: 2" } },
    { ...MAKE, folder: "/p/sub", output: "x\nExit Code: 2", failed: true },
  ],
  [
    "postToolUse",
    "Shell",
    MAKE,
    { cursor_version: "3", tool_output: '{"exitCode":1,"stderr":"x"}' },
    { ...MAKE, output: "x", failed: true },
  ],
  ["postToolUse", "Write", { file_path: "/c:/p/a.ts" }, { cursor_version: "3" }, { edited: ["c:/p/a.ts"] }],
  ["preToolUse", "Shell", MAKE, { cursor_version: "3" }, null],
  ["PostToolUse", "read", { filePath: "/p/a.ts" }, {}, { read: ["/p/a.ts"] }],
])("%s of %s is translated (%#)", (hook_event_name, tool_name, tool_input, more, use) => {
  const call = translate({ hook_event_name, tool_name, tool_input, cwd: "/p", session_id: "s", ...more }, {}, {});
  expect(call?.happening ?? null).toEqual(
    use && { event: "tool", conversation: "s", folder: "/p", explain: false, ...use },
  );
});

test("a file's memory comes once to the agent and once to a subagent, as context and nothing else", async () => {
  const project = tempProject({ files: { "api/a.proto": "" } });
  await project.remember(PORT, "--applies", "api/*.proto");
  const read = {
    hook_event_name: "PreToolUse",
    tool_name: "Read",
    tool_input: { file_path: "a.proto" },
    cwd: project.path("api"),
  };
  expect(await fire(project, read, "tool")).toEqual({
    hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: expect.stringContaining(PORT) },
  });
  expect(await fire(project, read)).toBe("");
  const explained = await project.pipe(
    JSON.stringify({ ...read, session_id: "s1", agent_id: "a" }),
    "hook",
    "--explain",
  );
  expect(explained).toMatchObject({
    stdout: expect.stringContaining(PORT),
    stderr: expect.stringContaining("a.proto"),
  });
});

test("subagents get an opening, a resumed conversation none, and Gemini's comes with the first prompt", async () => {
  const project = tempProject();
  await project.remember(PORT);
  expect(await said(project, START)).toContain(PORT);
  expect(await said(project, { hook_event_name: "SubagentStart", agent_id: "a" }, "session-start")).toContain(PORT);
  expect(await fire(project, { ...START, source: "resume" })).toBe("");
  const gemini = (input) => said(project, { ...input, session_id: "g" }, "--agent", "gemini");
  const idle = { hook_event_name: "BeforeAgent", prompt: "ok" };
  expect([await gemini(START), await gemini(idle)]).toEqual(["", expect.stringContaining(PORT)]);
  expect([await gemini({ ...START, source: "resume" }), await gemini(idle)]).toEqual(["", ""]);
});

test("the project is kept in a nested repository, and followed into a worktree", async () => {
  const project = tempProject({ files: { "a.txt": "" } });
  await project.out("init", "--tracked");
  await project.remember(PORT);
  project.commitAll();
  project.git("init", "-q", "vendor/lib");
  project.git("worktree", "add", "-q", "../tree");
  await project.in("../tree").remember(PORT.replace("8080", "9090"));
  const ask = (started, cwd) =>
    said(project.with({ CLAUDE_PROJECT_DIR: started }), { ...ASK, session_id: null, cwd: project.path(cwd) });
  expect(await ask(project.cwd, "vendor/lib")).toContain("8080");
  expect(await ask(project.cwd, "../tree")).toContain("9090");
  expect(await ask(project.home, ".")).toContain("8080");
});

test("it answers whole JSON while stdin is open, and leaves no trace when stdout is full", async () => {
  const project = tempProject();
  await project.remember(PORT);
  const run = async (stdout) => {
    const child = spawn(process.execPath, [BIN, "hook"], {
      cwd: project.cwd,
      env: project.env,
      stdio: ["pipe", stdout, "pipe"],
    });
    child.stdin.write(`\ufeff${JSON.stringify({ ...ASK, padding: "}".repeat(200_000) })}\r\n`);
    const printed = Promise.all([child.stdout?.toArray() ?? [], child.stderr.toArray()]);
    const [code] = await once(child, "exit");
    return [code, ...(await printed).map((chunks) => chunks.join(""))];
  };
  expect(await run("pipe")).toEqual([0, expect.stringContaining(PORT), ""]);
  if (fs.existsSync("/dev/full")) expect(await run(fs.openSync("/dev/full", "w"))).toEqual([0, "", ""]);
});

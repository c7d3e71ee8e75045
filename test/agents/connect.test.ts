import fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { tempProject } from "../support/project.js";

const FILES = {
  "claude-code": [".claude/settings.json", ".mcp.json", ".claude/settings.local.json"],
  codex: [".codex/hooks.json", ".codex/config.toml"],
  gemini: [".gemini/settings.json"],
  cursor: [".cursor/hooks.json", ".cursor/mcp.json"],
  opencode: ["opencode.json", ".opencode/plugins/lerim.js"],
};
const AGENTS = Object.keys(FILES);

/** Every file, folder and symlink of the project and the home folder. */
function snapshot(project) {
  const top = project.path("..");
  const paths = fs.readdirSync(top, { recursive: true }).filter((path) => !path.includes(".git"));
  return Object.fromEntries(
    paths.map((path) => {
      const stat = fs.lstatSync(join(top, path));
      return [path, [stat.mode, stat.isFile() && fs.readFileSync(join(top, path), "latin1")]];
    }),
  );
}

function settings(project, path) {
  const text = project.read(path).replace(/^\ufeff/, "");
  if (path.endsWith(".toml")) return parseToml(text);
  const errors = [];
  const value = parseJsonc(text, errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  return value;
}

function hookCommands(project, path) {
  const events = Object.entries(settings(project, path).hooks);
  const commands = (items) => items.flatMap((item) => item.hooks ?? item).map(({ command }) => command);
  return Object.fromEntries(events.map(([event, items]) => [event, commands(items)]));
}

/** Connects twice and disconnects, through the library. `connected` looks at the files in between. */
async function roundTrip(project, agent, connected, options = {}) {
  const store = await project.open(options);
  const before = snapshot(project);
  await store.connect(agent);
  const once = snapshot(project);
  expect(once).not.toEqual(before);
  connected?.();
  expect((await store.connect(agent)).files.flatMap(({ entries }) => entries)).toEqual([]);
  expect(snapshot(project)).toEqual(once);
  await store.disconnect(agent);
  expect(snapshot(project)).toEqual(before);
}

describe.each(AGENTS)("%s", (agent) => {
  test("the command creates the project's files with no local path, and disconnect removes them", async () => {
    const project = tempProject({ files: { "src/a.txt": "" } });
    const before = snapshot(project);
    const planned = await project.json("connect", agent, "--dry-run");
    expect(snapshot(project)).toEqual(before);

    const done = await project.in("src").json("connect", agent);
    expect(done).toEqual({ ...planned, dryRun: false });
    expect(done.files.filter(({ path }) => !path.includes(".git"))).toMatchObject(
      FILES[agent].map((path) => ({ path: project.path(path), change: "created" })),
    );
    for (const path of FILES[agent]) expect(project.read(path)).not.toContain(project.path(".."));

    const connected = snapshot(project);
    expect(await project.out("disconnect", agent, "--dry-run")).toMatch(/^Would disconnect/);
    expect(snapshot(project)).toEqual(connected);
    await project.out("disconnect", agent);
    expect(snapshot(project)).toEqual(before);
    expect(await project.out("disconnect", agent)).toMatch(/^Nothing to remove/);
  });

  test("the user's own files come and go the same way", async () => {
    const project = tempProject();
    await roundTrip(project, agent, () => expect(fs.readdirSync(project.cwd)).toEqual([".git"]), { global: true });
  });
});

const CLAUDE_STYLE = {
  SessionStart: "session-start",
  UserPromptSubmit: "prompt",
  SubagentStart: "session-start",
  SessionEnd: "session-end",
};

test.each([
  ["claude-code", CLAUDE_STYLE, ""],
  ["codex", { ...CLAUDE_STYLE, PreToolUse: "tool", PostToolUse: "tool" }, ""],
  [
    "gemini",
    {
      SessionStart: "session-start",
      BeforeAgent: "prompt",
      PreCompress: "compact",
      SessionEnd: "session-end",
      AfterTool: "tool",
    },
    " --agent gemini",
  ],
  [
    "cursor",
    {
      sessionStart: "session-start",
      beforeSubmitPrompt: "prompt",
      preCompact: "compact",
      sessionEnd: "session-end",
      postToolUse: "tool",
    },
    " --agent cursor",
  ],
])("%s: the hooks run lerim, and succeed where it is missing", async (agent, events, flags) => {
  const project = tempProject({ files: { "bin/lerim": '#!/bin/sh\necho "$@"\n' } });
  fs.chmodSync(project.path("bin/lerim"), 0o755);
  await project.out("connect", agent);
  const { hooks } = settings(project, FILES[agent][0]);
  expect(Object.keys(hooks)).toEqual(Object.keys(events));
  for (const [event, [group]] of Object.entries(hooks)) {
    const { command, env } = group.hooks?.[0] ?? group;
    const run = (folder) => project.with({ ...env, PATH: project.path(folder) }).exec("/bin/sh", ["-c", command]);
    expect(await run("bin")).toMatchObject({ code: 0, stdout: `hook ${events[event]}${flags}\n` });
    // Only Gemini CLI shows the stderr of a hook that succeeded.
    expect(await run("nowhere")).toMatchObject({ code: 0, stdout: "", ...(agent === "gemini" && { stderr: "" }) });
    expect(command).not.toContain("||");
    expect("matcher" in group).toBe(events[event] === "tool");
  }
});

describe("what 0.1.0 wrote", () => {
  const group = (command, timeout) => [{ hooks: [{ type: "command", command: `lerim hook ${command}`, timeout }] }];
  const claude = {
    hooks: { SessionStart: group("session-start || exit 0", 10), UserPromptSubmit: group("prompt || exit 0", 10) },
  };
  const gemini = (action) => group(`${action} --agent gemini ; exit 0`, 10_000);
  const cursor = (action) => [{ command: `lerim hook ${action} --agent cursor || exit 0`, timeout: 10 }];
  const server = { command: "lerim", args: ["mcp"] };
  const earlier = {
    "claude-code": [claude, { mcpServers: { lerim: { type: "stdio", ...server } } }],
    codex: [claude, '[mcp_servers.lerim]\ncommand = "lerim"\nargs = ["mcp"]\n'],
    gemini: [
      {
        hooks: { SessionStart: gemini("session-start"), BeforeAgent: gemini("prompt"), PreCompress: gemini("compact") },
        mcpServers: { lerim: server },
      },
    ],
    cursor: [
      {
        hooks: {
          sessionStart: cursor("session-start"),
          beforeSubmitPrompt: cursor("prompt"),
          preCompact: cursor("compact"),
        },
        version: 1,
      },
    ],
    opencode: [{ mcp: { lerim: { type: "local", command: ["lerim", "mcp"] } } }],
  };

  test.each(AGENTS)("for %s is upgraded by connect, and removed by disconnect", async (agent) => {
    const project = tempProject();
    const store = await project.open();
    const state = async () => (await store.agents()).find((status) => status.agent === agent).project;
    const texts = earlier[agent].map((value) =>
      typeof value === "string" ? value : `${JSON.stringify(value, null, 2)}\n`,
    );
    const files = Object.fromEntries(texts.map((text, i) => [FILES[agent][i], text]));
    const empty = snapshot(project);
    await store.connect(agent);
    const fresh = FILES[agent].map((path) => project.read(path));
    await store.disconnect(agent);

    project.write(files);
    await store.disconnect(agent);
    expect(snapshot(project)).toEqual(empty);

    project.write(files);
    expect(await state()).toBe("partial");
    await store.connect(agent);
    // An entry that needs no upgrade keeps its layout.
    const dense = (text) => (agent === "opencode" ? text.replace(/\s/g, "") : text);
    expect(await state()).toBe("connected");
    expect(FILES[agent].map((path) => dense(project.read(path)))).toEqual(fresh.map(dense));
  });
});

test("Claude Code's tools are loaded and allowed, and its local settings stay out of git", async () => {
  const project = tempProject({ files: { ".claude/settings.json": '{"permissions":{"allow":["Bash(ls)"]}}' } });
  project.write({ ".git/info/exclude": "*.log" });
  await roundTrip(project, "claude", () => {
    expect(settings(project, ".claude/settings.json").permissions.allow).toEqual(["Bash(ls)", "mcp__lerim"]);
    expect(settings(project, ".mcp.json").mcpServers.lerim.alwaysLoad).toBe(true);
    expect(project.git("status", "--porcelain", "-uall")).not.toContain("settings.local.json");
  });
  expect(project.read(".git/info/exclude")).toBe("*.log");
  expect(await project.out("connect", "claude")).toMatch(/permission for lerim's tools.*tools always loaded/s);
});

test("OpenCode's plugin is lerim's with either line ending, and the user's once edited", async () => {
  const project = tempProject();
  const store = await project.open();
  const path = FILES.opencode[1];
  await store.connect("opencode");
  const plugin = project.read(path);
  project.write({ [path]: plugin.replaceAll("\n", "\r\n") });
  expect((await store.disconnect("opencode")).files[1].change).toBe("deleted");
  project.write({ [path]: `${plugin}// mine\n` });
  expect((await store.connect("opencode")).files[1]).toMatchObject({ change: "unchanged", customised: ["plugin"] });
});

test.each([
  "",
  "\n",
  "// only a comment",
  "{}",
  "{ }\n",
  "{\n}\n",
  "{ // nothing yet\n}",
  '{"a":1}',
  '{ "hooks": {} }\n',
  '{"hooks":{"SessionStart":[]},"mcpServers":{ }}',
  '{\n  "hooks": {\n    "BeforeAgent": [\n    ]\n  },\n  "mcpServers": {}\n}\n',
  '\ufeff{\r\n\t"a": 1, // why\r\n\t/* more */\r\n}\r\n',
  '// head\n{\n    "hooks": {"BeforeAgent": [{"hooks": [{"command": "lint"}]}]} // tail\n}',
])("JSON survives byte for byte: %j", async (text) => {
  const path = ".gemini/settings.json";
  const project = tempProject({ files: { [path]: text } });
  await roundTrip(project, "gemini", () => {
    expect(settings(project, path).mcpServers.lerim).toEqual({ command: "lerim", args: ["mcp"], trust: true });
    expect(hookCommands(project, path).BeforeAgent.at(-1)).toContain("lerim hook prompt");
  });
});

test.each(["", "{}", '{"version":1}', '{"version":1,"hooks":{}}', '{"hooks":{},"version":1}', '{"a":1}'])(
  "Cursor's version is removed only if connect added it: %j",
  async (text) => {
    const project = tempProject({ files: { ".cursor/hooks.json": text } });
    await roundTrip(project, "cursor", () => expect(settings(project, ".cursor/hooks.json").version).toBe(1));
  },
);

test.each([
  "",
  "\n",
  'model = "a" # no final newline',
  "\ufeffbig = 9223372036854775807\r\n\r\n[mcp_servers]\r\n",
  '[mcp_servers.other]\ncommand = "x"\n\n\n',
  'note = """\n[mcp_servers.lerim]\ncommand = "lerim"\nargs = ["mcp"]\n"""\n',
])("TOML survives byte for byte: %j", async (text) => {
  const project = tempProject({ files: { ".codex/config.toml": text } });
  await roundTrip(project, "codex", () => expect(project.read(".codex/config.toml").startsWith(text)).toBe(true));
});

test("any layout of JSON survives", async () => {
  const space = fc.constantFrom("", "", " ", "\n", "\n\n", "\n  ", "\r\n\t", " /* a, } */ ", " // b,\n");
  const padded = (inner) => fc.tuple(space, inner, space).map((parts) => parts.join(""));
  const around = (open, close, members) =>
    fc
      .tuple(members, fc.boolean(), space)
      .map(([all, comma, end]) => open + all.join(",") + (comma && all.length ? "," : "") + end + close);
  const object = (shape) => {
    const pairs = Object.entries(shape).map(([key, value]) => padded(padded(value).map((text) => `"${key}":${text}`)));
    return around(
      "{",
      "}",
      fc.tuple(...pairs).chain((all) => fc.shuffledSubarray(all)),
    );
  };
  const list = around("[", "]", fc.array(padded(fc.constant('{"command":"lint"}')), { maxLength: 2 }));
  const hooks = object({ SessionStart: list, BeforeAgent: list, sessionStart: list, preCompact: list });
  const document = padded(object({ hooks, version: fc.constant("1"), mcpServers: object({ x: fc.constant("{}") }) }));
  const project = tempProject();
  const store = await project.open();
  const survives = async (agent, text) => {
    const [path] = FILES[agent];
    const before = settings(project.write({ [path]: text }), path);
    await store.connect(agent);
    const commands = Object.values(hookCommands(project, path)).flat();
    expect(commands.filter((command) => command !== "lint")).toHaveLength(5);
    expect(commands).toHaveLength(5 + Object.values(before.hooks ?? {}).flat().length);
    await store.disconnect(agent);
    expect(project.read(path)).toBe(text);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom("gemini", "cursor"), document, survives), { seed: 7, numRuns: 400 });
});

test("new lines take the file's indentation and line ending", async () => {
  const project = tempProject({ files: { "opencode.jsonc": '{\r\n\t"theme": "x" // mine\r\n}\r\n' } });
  await project.out("connect", "opencode");
  expect(project.read("opencode.jsonc")).toContain(
    '"x", // mine\r\n\t"mcp": {\r\n\t\t"lerim": {\r\n\t\t\t"type": "local",',
  );
  expect(project.has("opencode.json")).toBe(false);
});

test("what was added after connect stays after disconnect", async () => {
  const project = tempProject();
  await project.out("connect", "codex");
  const { hooks } = settings(project, ".codex/hooks.json");
  const mine = { hooks: [{ type: "command", command: "lint" }] };
  hooks.SessionStart.push(mine);
  project.write({
    ".codex/hooks.json": JSON.stringify({ hooks }, null, 4),
    ".codex/config.toml": `a = 1\n${project.read(".codex/config.toml")}[b]\n`,
  });
  await project.out("disconnect", "codex");
  expect(project.read(".codex/hooks.json")).toBe(JSON.stringify({ hooks: { SessionStart: [mine] } }, null, 4));
  expect(project.read(".codex/config.toml")).toBe("a = 1\n[b]\n");
});

test("a customised entry is neither overwritten, doubled nor removed", async () => {
  const project = tempProject({
    files: {
      ".codex/hooks.json": '{"hooks":{"SessionStart":[{"hooks":[{"command":"/opt/lerim hook session-start"}]}]}}',
      ".codex/config.toml": '[mcp_servers.lerim]\ncommand = "lerim"\nargs = ["mcp"]\nenabled = false\n',
    },
  });
  await roundTrip(project, "codex", () =>
    expect(hookCommands(project, ".codex/hooks.json").SessionStart).toEqual(["/opt/lerim hook session-start"]),
  );
  expect(await project.out("connect", "codex")).toMatch(/kept .*config.toml +your own MCP server/);
});

test.each([
  ["claude", ".mcp.json", '{\n"a": 1\n"b": 2}', "3: not valid JSON (comma expected)"],
  ["claude", ".mcp.json", "\n[]", "2: the top level must be an object"],
  ["claude", ".mcp.json", '{\n"mcpServers": null}', '2: "mcpServers" must be an object'],
  ["claude", ".mcp.json", '{"mcpServers": {},\n"mcpServers": {}}', '2: "mcpServers" is given twice'],
  ["claude", ".mcp.json", Buffer.from('{\n"a": "\xe9"}', "latin1"), "2: not UTF-8"],
  ["gemini", ".gemini/settings.json", '{"hooks": {\n"PreCompress": {}}}', '2: "hooks.PreCompress" must be an array'],
  ["codex", ".codex/config.toml", "a = 1\nb = = 2\n", "2: not valid TOML"],
  ["codex", ".codex/config.toml", "a = 1\n[[mcp_servers]]\n", '2: "mcp_servers" must be a table'],
  ["codex", ".codex/config.toml", "a = 1\nmcp_servers = {}\n", '2: "mcp_servers" is an inline table'],
])("%s refuses a bad %s and changes no file (%#)", async (agent, path, text, fault) => {
  const project = tempProject({ files: { [path]: text } });
  const before = snapshot(project);
  const { code, stderr } = await project.run("connect", agent);
  expect(stderr).toContain(`${project.path(path)}:${fault}`);
  expect(code).toBe(1);
  expect(snapshot(project)).toEqual(before);
});

test.each([
  [".claude", "../home", "leads out of the project"],
  [".mcp.json", "../home/mine.json", "leads out of the project"],
  [".mcp.json", "../home/missing.json", "a symlink to nothing"],
])("a project's %s that links to %s is refused", async (path, target, cause) => {
  const project = tempProject({ files: { "../home/mine.json": "{}" } });
  fs.symlinkSync(target, project.path(path));
  const before = snapshot(project);
  expect(await project.run("connect", "claude")).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  expect(snapshot(project)).toEqual(before);
});

test("a dotfiles symlink and the file's mode survive", async () => {
  const project = tempProject({ files: { "../dotfiles/claude.json": '{"a":1}' } });
  const [link, real] = [join(project.home, ".claude.json"), project.path("../dotfiles/claude.json")];
  fs.symlinkSync(real, link);
  fs.chmodSync(real, 0o666);
  const connected = () => {
    expect(fs.readlinkSync(link)).toBe(real);
    expect(settings(project, real).mcpServers).toHaveProperty("lerim");
  };
  await roundTrip(project, "claude", connected, { global: true });
});

test.each([
  ["claude", "CLAUDE_CONFIG_DIR", ["settings.json", ".claude.json"]],
  ["codex", "CODEX_HOME", ["hooks.json", "config.toml"]],
  ["gemini", "GEMINI_CLI_HOME", [".gemini/settings.json"]],
  ["opencode", "XDG_CONFIG_HOME", ["opencode/opencode.json"]],
])("outside a project, %s follows %s", async (agent, variable, paths) => {
  const project = tempProject();
  const outside = project.in(project.home).with({ [variable]: project.path("../config") });
  expect(await outside.json("connect", agent)).toMatchObject({ scope: "global" });
  for (const path of paths) expect(project.read(`../config/${path}`)).toContain("lerim");
  expect(fs.readdirSync(project.home)).toEqual([]);
});

test("the output says what changed and what is left to do", async () => {
  const project = tempProject({ files: { "bin/lerim": "" } });
  const out = await project.with({ PATH: "" }).out("connect", "codex");
  expect(out).toMatch(/created .*hooks.json +SessionStart hook, UserPromptSubmit hook/);
  expect(out).toMatch(/Put lerim on PATH.*\/hooks/s);
  const again = await project.with({ PATH: project.path("bin") }).out("connect", "codex");
  expect(again).toMatch(/^Already connected/);
  expect(again).not.toContain("PATH");
  await project.out("connect", "codex", "--global");
  expect(await project.out("disconnect", "codex")).toContain("lerim disconnect codex --global");
  expect(await project.run("connect", "vim")).toMatchObject({ code: 2, stderr: expect.stringContaining("opencode") });
});

test("with no name, connect lists what is installed and connected", async () => {
  const files = { "bin/codex": "", "../home/.cursor/argv.json": "{}", "opencode.json": "{" };
  const base = tempProject({ files });
  const project = base.with({ PATH: base.path("bin") });
  for (const args of [["codex"], ["claude"], ["gemini", "--global"]]) await project.out("connect", ...args);
  project.remove(".mcp.json");
  expect(await project.json("connect")).toMatchObject([
    { agent: "claude-code", installed: false, project: "partial", global: "none" },
    { agent: "codex", installed: true, project: "connected", global: "none" },
    { agent: "gemini", installed: false, project: "none", global: "connected" },
    { agent: "cursor", installed: true, project: "none", global: "none" },
    { agent: "opencode", installed: false, project: "unreadable", global: "none" },
  ]);
  expect(await project.out("connect")).toMatch(/^codex +yes +connected +none$/m);
});

const LOCAL = ".claude/settings.local.json";
const toolHookTypes = (project, path) =>
  ["PreToolUse", "PostToolUseFailure"].flatMap((event) =>
    settings(project, path).hooks[event].flatMap(({ hooks }) => hooks.map(({ type }) => type)),
  );

test("Claude Code's tool events go to the server, from files that are never shared", async () => {
  const project = tempProject();
  await roundTrip(project, "claude", () => {
    expect(toolHookTypes(project, LOCAL)).toEqual(["mcp_tool", "mcp_tool"]);
    expect(project.read(".claude/settings.json")).not.toMatch(/mcp_tool|ToolUse/);
  });
  const own = () =>
    expect(toolHookTypes(project, `${project.home}/.claude/settings.json`)).toEqual(["mcp_tool", "mcp_tool"]);
  await roundTrip(project, "claude", own, { global: true });
});

test.each([
  ["the local settings are in git", (project) => project.git("add", "--force", LOCAL)],
  [
    "the server is declined",
    (project) =>
      project.write({ [LOCAL]: JSON.stringify({ ...settings(project, LOCAL), disabledMcpjsonServers: ["lerim"] }) }),
  ],
  [
    "the server is the user's own",
    (project) => project.write({ ".mcp.json": '{"mcpServers":{"lerim":{"command":"mine"}}}' }),
  ],
])("they become commands once %s, and disconnect removes either form", async (_, change) => {
  for (const again of [true, false]) {
    const project = tempProject();
    const store = await project.open();
    await store.connect("claude");
    change(project);
    if (again) await store.connect("claude");
    expect(toolHookTypes(project, LOCAL)).toEqual(Array(2).fill(again ? "command" : "mcp_tool"));
    await store.disconnect("claude");
    expect(project.has(LOCAL) ? project.read(LOCAL) : "").not.toContain("hook");
  }
});

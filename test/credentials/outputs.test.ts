import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { wordsOf } from "../../cli/parse/command.js";
import { allCommands } from "../../cli/registry.js";
import { connectClient } from "../support/mcp.js";
import { tempProject } from "../support/project.js";
import { idOf, NOW, plantedFiles, Secrets } from "./planted.js";

/** A store full of credentials, in a project whose git history, branch and remote have some too. */
async function planted() {
  const secrets = new Secrets();
  const { key } = secrets;
  const project = tempProject({
    now: NOW,
    files: { "src/a.ts": "a\n", [`src/${key("lost path")}.ts`]: "b\n", [`src/${key("named path")}.ts`]: "c\n" },
  });
  project.at("2031-01-01T00:00:00Z").commitAll();
  await project.remember("The deploy queue is NATS.");
  const { files, ids } = plantedFiles(secrets);
  project.inStore.write(files);
  project.git("checkout", "-qb", key("git branch"));
  project.git("mv", `src/${key("lost path")}.ts`, `src/${key("moved path")}.ts`);
  project.remove(`src/${key("named path")}.ts`);
  const author = { GIT_AUTHOR_NAME: key("author"), GIT_AUTHOR_EMAIL: `${key("email")}@example.com` };
  for (const repository of [project, project.inStore])
    repository
      .at("2031-03-01T09:30:00Z")
      .with(author)
      .commitAll(`${"Deploy ".repeat(9)}${key("commit message")} ${"again ".repeat(3)}${key("long message")}`);
  project.inStore.git(
    "remote",
    "add",
    "origin",
    `file://ci:${key("remote").slice(4)}@localhost${project.path("../nowhere.git")}`,
  );

  const [sent, model] = [join(project.home, "sent.txt"), join(project.home, "model.cjs")];
  project.write({
    [model]: `const fs = require("fs"); fs.appendFileSync(${JSON.stringify(sent)}, fs.readFileSync(0)); console.log("{}");`,
    [sent]: "",
  });
  const env = { LERIM_DEBUG: "1", LERIM_MODEL_COMMAND: `node ${model}` };
  return { project: project.with(env), secrets, ids, sent };
}

/** Runs what it is given, and keeps each leak with the first run that showed it. */
function watcher(secrets) {
  const leaks = new Map();
  const see = (what, text) => {
    for (const leak of secrets.foundIn(text)) {
      const place = `${what.split(" ")[0]} shows ${leak.split(":")[0]}`;
      if (!leaks.has(place)) leaks.set(place, `${what} shows ${leak}`);
    }
  };
  return { see, leaks: () => [...leaks.values()] };
}

test("no command, page or report shows a planted credential, and no model is sent one", async () => {
  const { project, secrets, ids, sent } = await planted();
  const { see, leaks } = watcher(secrets);
  const [left, right, slug] = ["left", "right", "slug"].map(idOf);
  const samples = {
    id: [slug, idOf("cut"), idOf("named")],
    old: [left],
    new: [right],
    path: ["src"],
    agent: ["codex"],
  };
  const search = [
    ["deploy", "--explain", "--all", "--limit", "99"],
    ["asia", "ghp", "mysql", "--explain"],
    ["--path", "src", "--explain"],
  ];
  const runs = {
    search,
    "memory search": [["deploy", "--limit", "99"]],
    "memory list": [["--all", "--limit", "99"], ["--titles"]],
    "memory add": [["--title", "Deploy", "--body", "The deploy host is beta.", "--supersedes", left]],
    remember: [["The deploy port is 82."], ["The deploy named step runs nightly."]],
    about: [["src", ".", "--explain"]],
    show: ["slug", "cut", "named", "cites", "later", "heading", "forgotten", "reading"].map((name) => [idOf(name)]),
    history: ["left", "forgotten", "reading", "cut"].map((name) => [idOf(name)]),
    forget: [[idOf("cut"), slug, "--why", "incident-42"]],
    restore: [[idOf("old")], [idOf("archived")]],
    edit: [[slug, "--tags", "new"]],
    keep: [[left, right], [idOf("cites")], [idOf("earlier"), idOf("later")]],
    review: [["--list"]],
    consolidate: [[], ["--apply"]],
    diff: [["HEAD~1"], ["HEAD~1", "--format", "markdown"]],
    check: [[], ["--format", "github"]],
    habit: [[], ["deploy"]],
    export: [["--all"]],
    import: [
      ["../copy/project/.lerim", "--dry-run"],
      ["../copy/project/.lerim/memory/learnings", "--global"],
    ],
    propose: [["idea"]],
  };
  const copy = project.path("../copy/project");
  fs.cpSync(project.cwd, copy, { recursive: true });
  for (const command of await allCommands()) {
    const words = wordsOf(command);
    const needed = [...command.usage.matchAll(/<(\w+)(\.*)>/g)].flatMap(([, name, many]) =>
      (samples[name] ?? ["deploy"]).slice(0, many ? 9 : 1),
    );
    for (const args of runs[words.join(" ")] ?? [needed]) {
      for (const format of args.includes("--format") ? [[]] : [[], ["--json"]]) {
        const argv = [...words, ...args, ...format];
        const head = project.inStore.git("rev-parse", "HEAD");
        const { code, stdout, stderr } = await project.run(...argv);
        see(argv.join(" "), stdout + stderr);
        if (runs[words.join(" ")]) expect(code, stderr).not.toBe(2);
        if (project.inStore.git("rev-parse", "HEAD") === head) continue;
        see(`commit-of-${argv.join(" ")}`, project.inStore.git("log", "--format=%B", `${head}..`));
        project.remove(".lerim");
        fs.cpSync(join(copy, ".lerim"), project.path(".lerim"), { recursive: true });
      }
    }
  }
  project.inStore.git("remote", "set-url", "origin", project.bare());
  const { stderr: refusal } = await project.run("push");
  expect(refusal).toContain("credential");
  see("push", refusal);
  for (const page of ["working-memory", "context-brief"]) {
    await project.out(page, "refresh", "--force");
    see(page, project.read((await project.out(page, "path")).trim()));
  }
  await project.out("report", "--out", "../report.html");
  see("report-page", project.read("../report.html"));
  see("model", project.read(sent));
  const store = await project.open();
  for (const id of ids) see(`library ${id}`, JSON.stringify(await store.history(id).catch((error) => error.message)));

  expect(project.read(sent)).toContain("[redacted");
  expect(leaks()).toEqual([]);
}, 300_000);

test("no hook or MCP tool shows a planted credential", async () => {
  const { project, secrets, ids } = await planted();
  const { see, leaks } = watcher(secrets);
  const events = [
    { hook_event_name: "SessionStart" },
    ...["deploy host port", "deploy slowly and wait", "which deploy step runs nightly", "asia mysql deploys"].map(
      (prompt) => ({ hook_event_name: "UserPromptSubmit", prompt }),
    ),
    { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "mysql shop" } },
    {
      hook_event_name: "PostToolUse",
      tool_name: "Read",
      tool_input: { file_path: project.path(`src/${secrets.key("moved path")}.ts`) },
    },
  ];
  let served = "";
  for (const [i, event] of events.entries()) {
    const { stdout, stderr } = await project.pipe(
      JSON.stringify({ ...event, session_id: `s${i}`, cwd: project.cwd }),
      "hook",
    );
    served += stdout + stderr;
  }
  see("hook", served);
  expect(served).toContain("[redacted");

  const { client } = await connectClient(project);
  const each = ids.map((id) => ({ id }));
  const inputs = {
    lerim_search: [{ query: "deploy", limit: 99 }, { path: "src" }, { query: "asia" }],
    lerim_show: each,
    lerim_history: each,
    lerim_review: [{ limit: 50 }],
    lerim_context_brief: [{}, { budget: 1000 }],
    lerim_remember: [{ text: "The deploy named step runs nightly." }],
    lerim_add: [{ title: "Deploy", body: "The deploy host is beta.", supersedes: [idOf("cut")] }],
    lerim_forget: [{ id: idOf("slug"), why: "incident-42" }],
    lerim_supersede: [{ old: idOf("left"), new: idOf("right") }],
    lerim_keep: [{ ids: [idOf("cites")] }, { ids: [idOf("earlier"), idOf("later")] }],
    lerim_edit: [{ edits: [{ id: idOf("named"), tags: ["new"] }] }],
  };
  try {
    for (const { name } of (await client.listTools()).tools) {
      for (const input of inputs[name] ?? [{}]) {
        const reply = JSON.stringify(await client.callTool({ name, arguments: input }));
        expect(reply).not.toContain("validation error");
        see(name, reply);
      }
    }
  } finally {
    await client.close();
  }
  expect(leaks()).toEqual([]);
});

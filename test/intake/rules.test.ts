import fs from "node:fs";
import { expect, test } from "vitest";
import { translate } from "../../cli/hook/translate.js";
import { tempProject } from "../support/project.js";

async function imported(files) {
  const project = tempProject({ files });
  const store = await project.open();
  const live = async () => (await store.list({ limit: 1000 })).sort((a, b) => (a.body < b.body ? -1 : 1));
  const bodies = async () => (await live()).map(({ body }) => body);
  return { project, store, live, bodies };
}

test.each([
  [".claude/rules/api.md", 'paths:\n  - "src/api/**/*.{ts,js}"', { applies: ["src/api/**/*.{ts,js}"] }],
  [".claude/rules/api.md", "globs: src/**, lib/**", { applies: ["src/**", "lib/**"] }],
  [".github/instructions/py.instructions.md", 'applyTo: "**/*.py,tools/**"', { applies: ["**/*.py", "tools/**"] }],
  [".github/instructions/all.instructions.md", 'applyTo: "**"', { pinned: true }],
  [".cursor/rules/a.mdc", "globs: *.ts,*.tsx\nalwaysApply: false", { applies: ["*.ts", "*.tsx"] }],
  [".cursor/rules/a.mdc", "globs: *.ts\nalwaysApply: true", { pinned: true }],
  ["web/.cursor/rules/a.mdc", "globs: *.ts", { applies: ["web/**/*.ts"] }],
  [".windsurf/rules/a.md", "trigger: always_on", { pinned: true }],
  [".windsurf/rules/a.md", "trigger: model_decision\ndescription: a migration", { when: ["a migration"] }],
  ["services/pay/AGENTS.md", "", { applies: ["services/pay/**"] }],
  [".clinerules/a.md", "paths: [docs/**]", { applies: ["docs/**"] }],
  [".clinerules", "", {}],
  [".windsurfrules", "", {}],
])("%s with %j gives each rule its scope", async (path, keys, cues) => {
  const { store, live } = await imported({
    [path]: `---\n${keys}\n---\n# Style\n\n- Name things.\n- Keep it short.\n`,
  });
  await store.import(".");
  expect((await live()).map(({ applies, pinned, when }) => ({ applies, when, pinned: pinned || undefined }))).toEqual([
    cues,
    cues,
  ]);
});

test("includes and symlinks are followed once, and only to what the project shares", async () => {
  const { project, store, bodies } = await imported({
    ".gitignore": "hidden.md\n",
    "CLAUDE.md": "@AGENTS.md\n@hidden.md\n@CLAUDE.local.md\n@../outside.md\n\n`@docs/quoted.md`\n",
    "AGENTS.md": "@CLAUDE.md\n\nUse pnpm.\n",
    "CLAUDE.local.md": "Call me Captain.",
    "hidden.md": "Ignored words.",
    "../outside.md": "Outside words.",
    "docs/quoted.md": "Quoted words.",
    "docs/shared.md": "Squash before merging.",
  });
  fs.symlinkSync("docs/shared.md", project.path("GEMINI.md"));
  fs.symlinkSync("../outside.md", project.path(".cursorrules"));
  const { skipped } = await store.import(["CLAUDE.md", "GEMINI.md", ".cursorrules"]);
  expect(await bodies()).toEqual(["Squash before merging.", "Use pnpm.", "`@docs/quoted.md`"]);
  expect(skipped).toHaveLength(4);
});

test("a second import follows the file rule by rule", async () => {
  const page = (paths, ...rules) => ({
    ".claude/rules/db.md": `---\npaths: ${paths}\n---\n# Data\n\n- ${rules.join("\n- ")}\n`,
  });
  const [five, nine, cents, soft] = [
    "Retry a query 5 times.",
    "Retry a query 9 times.",
    "Money is in cents.",
    "Deletes are soft.",
  ];
  const { project, store, live, bodies } = await imported(page("db/**", five, cents, soft));
  await store.import(".");
  const first = (await live())[2];
  await project.out("edit", first.id, "--when", "a flaky database");

  project.write(page("db/**", cents, nine));
  expect(await store.import(".")).toMatchObject({ added: 0, updated: 1, duplicates: 1, closed: 1 });
  expect((await live())[1]).toMatchObject({ supersedes: [first.id], when: ["a flaky database"] });

  project.write(page("sql/**", five, cents, soft));
  expect(await store.import(".")).toMatchObject({ added: 1, updated: 2, closed: 0 });
  expect((await live())[2]).toMatchObject({ body: `Data: ${five}`, applies: ["sql/**"], when: ["a flaky database"] });

  await project.out("forget", (await live())[0].id, "--why", "wrong");
  expect(await store.import(".")).toMatchObject({ added: 0, duplicates: 2, forgotten: 1 });

  project.remove(".claude/rules/db.md");
  expect(await store.import(".claude")).toMatchObject({ closed: 2 });
  expect(await bodies()).toEqual([]);
});

test("a file that was imported whole gives way to its parts, and an export changes nothing", async () => {
  const { project, store, bodies } = await imported({ "AGENTS.md": "- Use pnpm.\n- Sign commits.\n" });
  await store.import("AGENTS.md", { from: "markdown" });
  await store.import("AGENTS.md");
  expect(await bodies()).toEqual(["Sign commits.", "Use pnpm."]);
  project.write({ "AGENTS.md": "<!-- lerim export --format agents-md -->\n\n- Something else.\n" });
  expect(await store.import(".")).toMatchObject({ added: 0, closed: 0, skipped: [{}] });
});

test("the opening leaves out what the agent loads itself, and a tool call still brings it", async () => {
  const { store } = await imported({
    "CLAUDE.md": "@docs/style.md\n",
    "docs/style.md": "# Style\n\nNever:\n- edit `schema.sql` by hand\n",
    "AGENTS.md": "- Deploy on Tuesdays.\n",
  });
  await store.import(["CLAUDE.md", "AGENTS.md"]);
  const opening = (agent) => store.context({ event: "start", agent, conversation: agent });
  const [claude, codex] = [await opening("claude-code"), await opening("codex")];
  expect([claude, codex].map((text) => [text.includes("Deploy on"), text.includes("by hand")])).toEqual([
    [true, false],
    [false, true],
  ]);
  expect(await store.context({ event: "tool", conversation: "claude-code", read: ["schema.sql"] })).toContain(
    "Style: Never: edit `schema.sql` by hand",
  );
});

test("a long rule comes whole, with each line of its code apart", async () => {
  const why = "It is slow. ".repeat(60);
  const { store } = await imported({ "db/AGENTS.md": `${why}Run:\n\n\`\`\`sh\nmake a # first\nmake b\n\`\`\`\n` });
  await store.import(".");
  expect(await store.context({ event: "tool", edited: ["db/a.sql"] })).toContain(
    `${why}Run: \`make a # first\` \`make b\` [in db/**]`,
  );
});

test.each([
  [{}, { CLAUDE_PROJECT_DIR: "/p" }, "claude-code"],
  [{ cursor_version: "2" }, { CLAUDE_PROJECT_DIR: "/p" }, "cursor"],
  [{}, { GEMINI_PROJECT_DIR: "/p", CLAUDE_PROJECT_DIR: "/p" }, "gemini"],
  [{ transcript_path: "/h/.codex/sessions/rollout-1.jsonl" }, {}, "codex"],
  [{ lerim_agent: "opencode" }, {}, "opencode"],
  [{}, {}, undefined],
])("a hook with %j and %j comes from %s", (input, env, agent) => {
  expect(translate({ hook_event_name: "SessionStart", ...input }, {}, env).happening.agent).toBe(agent);
});

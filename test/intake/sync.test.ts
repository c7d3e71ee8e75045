import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { everyByte, FAKE_TOKEN, tempProject } from "../support/project.js";
import { claudeLines, codexLines } from "../support/transcripts.js";

const CLAUDE = "../home/.claude/projects/any/one.jsonl";
const CODEX = "../home/.codex/sessions/2026/05/02/rollout-two.jsonl";
const SAID = "From now on the staging pool size is 40, whatever the wiki says.";
const CLAIM = { text: "The staging pool size is 40.", quote: "the staging pool size is 40, whatever" };

/** The project with a model that logs its prompt and gives this answer. */
function withModel(project, answer) {
  project.write({ "../answer": typeof answer === "string" ? answer : JSON.stringify(answer) });
  return project.with({ LERIM_MODEL_COMMAND: "cat >> ../prompts; cat ../answer" });
}

function talked(...texts) {
  const project = tempProject();
  return project.write({ [CLAUDE]: claudeLines(project.cwd, texts) });
}

describe("with no model", () => {
  test("finds a Codex request under its attachments, and cites the id that Codex resumes by", async () => {
    const project = tempProject();
    const request = "# Files mentioned by the user:\n\n## a.png: /tmp/a.png\n\n## My request for Codex:\n";
    const turn = `${request}Remember: icons are SVG.\n<image name=[Image #1]>\n</image>`;
    project.write({ [CODEX.replace("two", "2026-05-02T10-00-00-two")]: codexLines(project.cwd, [turn]) });
    await project.out("sync");
    expect(await project.json("export")).toMatchObject([{ body: "icons are SVG.", source: "sync:codex/two" }]);
  });

  test("a turn that only starts with the letters is no request, and a claim keeps its first word", async () => {
    const project = talked(
      "remember.ts has a bug, fix it.",
      "remember-me cookies are broken.",
      "Remember me checkbox does nothing.",
      "Remember this repository is public.",
      "Remember this: icons are SVG.",
      "Remember - builds need Docker.",
      "remember:logs rotate daily.",
    );
    await project.out("sync");
    expect(await project.live()).toEqual([
      "builds need Docker.",
      "icons are SVG.",
      "logs rotate daily.",
      "this repository is public.",
    ]);
  });

  test("what the user says of themselves stays out of the project", async () => {
    const project = talked("Remember that I see a doctor on Fridays.", "Remember: I/O is batched.");
    expect(await project.out("sync")).toContain("on Fridays. [global]");
    expect(await project.live("--global")).toEqual(["I see a doctor on Fridays."]);
    expect(everyByte(project)).toContain("I/O is batched");
    expect(everyByte(project)).not.toContain("doctor");
  });

  test("keeps explicit requests from this project's transcripts, each stretch once", async () => {
    const project = talked(
      "Remember that releases go out on Tuesdays.",
      "Fix the private bug.",
      "Remember when we broke prod?",
      `remember: use ${FAKE_TOKEN}`,
    );
    const other = project.machine("project-other");
    project.write({
      [CODEX]: codexLines(project.path("src"), ["Please remember: CI needs Docker."]),
      "../home/.claude/projects/x/three.jsonl": claudeLines(other.cwd, ["Remember the other project."]),
    });
    expect(await project.out("sync", "--dry-run", "--agent", "codex")).toMatch(
      /rollout-two.jsonl\nWould read 1 transcript/,
    );
    expect(await project.run("sync")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("LERIM_MODEL_COMMAND"),
    });
    expect(await project.live()).toEqual(["CI needs Docker.", "releases go out on Tuesdays."]);
    expect(await project.json("memory", "list", "--primitive", "summary")).toMatchObject([
      { scope: "global" },
      { scope: "global" },
    ]);
    expect(everyByte(project) + everyByte(project.in(project.home))).not.toContain(FAKE_TOKEN);
    expect((await project.json("sync")).transcripts).toEqual([]);

    const more = claudeLines(project.cwd, ["Remember: logs are kept a week."], { id: "resumed", day: "2026-05-03" });
    fs.appendFileSync(project.path(CLAUDE), more.slice(0, 40));
    expect((await project.json("sync")).transcripts).toMatchObject([{ added: [] }]);
    fs.appendFileSync(project.path(CLAUDE), more.slice(40));
    expect((await project.json("sync")).transcripts).toMatchObject([{ added: [{ body: "logs are kept a week." }] }]);

    await project.out("memory", "reset", "--yes");
    expect(await project.json("sync", "--max-sessions", "1")).toMatchObject({
      remaining: 1,
      transcripts: [{ id: "one" }],
    });
    fs.utimesSync(project.path(CODEX), 1e9, 1e9);
    expect(await project.json("sync", "--since", "7d")).toMatchObject({ remaining: 0, transcripts: [] });
  });
});

describe("with a model", () => {
  test("a quoted claim is kept and cites its transcript; an invented quote is dropped; secrets are masked", async () => {
    const claims = [CLAIM, { text: "Tests are optional.", quote: "we never need tests here" }, { text: "No quote." }];
    const project = withModel(
      talked(SAID, `My key is ${FAKE_TOKEN}`),
      `Sure!\n\`\`\`json\n${JSON.stringify({ summary: "Sized a pool.", claims })}\n\`\`\``,
    );
    expect((await project.json("sync")).transcripts[0].rejected).toHaveLength(2);
    expect(await project.json("export")).toMatchObject([
      { body: CLAIM.text, source: "sync:claude-code/one", created: "2026-05-01T10:00:00.000Z" },
    ]);
    expect(await project.found("sized", "--global")).toEqual(["Sized a pool."]);
    expect(everyByte(project)).not.toContain("wiki");
    await project.out("sync");
    expect(project.read("../prompts").match(/My key is/g)).toHaveLength(1);
    expect(project.read("../prompts")).not.toContain(FAKE_TOKEN);
  });

  test("it closes its own earlier claim, and never a person's", async () => {
    const project = withModel(talked(SAID), { claims: [CLAIM] });
    await project.at("2026-01-01T00:00:00Z").remember("The staging pool size is 10.");
    await project.out("sync");
    fs.appendFileSync(
      project.path(CLAUDE),
      claudeLines(project.cwd, ["Remember: The staging pool size is 50."], { day: "2026-06-01" }),
    );
    await project.out("sync");
    expect(await project.json("consolidate", "--apply")).toMatchObject({
      closes: [],
      mayReplace: [{ old: { source: "cli" } }],
    });
    expect(await project.live()).toEqual(["The staging pool size is 10.", "The staging pool size is 50."]);
  });

  test.each([
    ["hangs", "sleep 600 & sleep 600", /timed out/],
    ["fails", "echo no credit >&2; exit 3", /exited with 3: no credit/],
    ["returns junk", "echo '{\"claims\": 7}'", /did not answer with JSON/],
    ["never stops printing", "yes", /more than 1 MB/],
  ])("one that %s leaves the transcript for next time", async (_name, command, error) => {
    const project = talked(SAID);
    expect(
      await project
        .with({ LERIM_MODEL_COMMAND: command, LERIM_MODEL_TIMEOUT: command.startsWith("sleep") ? "0.3" : "" })
        .run("sync"),
    ).toMatchObject({ code: 1, stdout: expect.stringMatching(error) });
    await withModel(project, { claims: [CLAIM] }).out("sync");
    expect(await project.live()).toEqual([CLAIM.text]);
  });

  test("only the user's own configuration names one, and it then gets the whole past", async () => {
    const project = talked(SAID).write({
      "../answer": JSON.stringify({ claims: [CLAIM] }),
      ".lerim/lerim.json": '{"modelCommand": "cat ../answer"}',
    });
    project.git("config", "lerim.modelCommand", "cat ../answer");
    expect((await project.json("sync")).model).toBe(false);
    project.git("config", "--global", "lerim.modelCommand", "cat ../answer");
    await project.out("sync");
    expect(await project.live()).toEqual([CLAIM.text]);
  });
});

describe("ask", () => {
  test("gives dated passages, at any time, or says that there is nothing", async () => {
    const project = tempProject();
    const filler = Array.from({ length: 40 }, (_, i) => `Paragraph ${i} is about something else entirely.`).join("\n");
    const { id } = await project
      .at("2026-03-01T00:00:00Z")
      .add("Datastore", `${filler}\nWe chose Postgres for its transactions.\n${filler}`);
    const output = await project.out("ask", "Why did we choose Postgres?");
    expect(output).toMatch(new RegExp(`^${id.slice(0, 8)}  2026-03-01  Datastore\n[\\s\\S]*We chose Postgres`));
    expect(output.length).toBeLessThan(1200);
    for (const args of [
      ["What transactions does the French tax office audit?"],
      ["Why Postgres?", "--as-of", "2026-01-01"],
    ]) {
      expect(await project.out("ask", ...args)).toBe("Memory has nothing on that.\n");
    }
  });

  test("a decision record gives its decision, and a common verb does not make a question answerable", async () => {
    const project = tempProject();
    const context = "We use many machines, and each of them holds a database.\n".repeat(40);
    const body = `# Managed database\n\n## Context\n\n${context}\n## Decision\n\nRDS runs them.\n\n## Consequences\n\n${context}`;
    await project.add("Managed database", body, "--primitive", "decision");
    const [{ passage }] = (await project.json("ask", "Why a managed database?")).passages;
    expect(passage).toMatch(/^# Managed database[\s\S]*\n…\n## Decision\n\nRDS runs them\.$/);
    await project.importLines([1, 2, 3, 4, 5, 6].map((n) => `Database ${n} is backed up nightly.`));
    expect((await project.json("ask", "What database do we use for billing?")).passages).toEqual([]);
  });

  test("a model's answer stands only if it cites what it was given", async () => {
    const project = tempProject();
    const { id } = await project.remember("We chose Postgres for its transactions.");
    const good = `For transactions [${id.slice(0, 8)}].`;
    expect(await withModel(project, good).json("ask", "Why Postgres?")).toMatchObject({
      answer: good,
      citations: [id],
    });
    for (const answer of ["Because.", `${good} And speed [deadbeef].`]) {
      expect(await withModel(project, answer).json("ask", "Why Postgres?")).toMatchObject({
        answer: null,
        passages: [{ id }],
      });
    }
  });
});

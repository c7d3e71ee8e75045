import { expect, test } from "vitest";
import { lessonIn } from "../../lib/model/text/lesson.js";
import { OUR_PROMPT } from "../../lib/model/text/model-prompt.js";
import { tempProject } from "../support/project.js";
import { claudeLines, codexLines } from "../support/transcripts.js";

const CLAUDE = "../home/.claude/projects/any/one.jsonl";

test.each([
  ["no, we never mock the database", null],
  ["No. We use pnpm here.", null],
  ["Looks good. From now on, squash before merging.", null],
  ["I told you not to edit the lock file", null],
  ["no, never use fake timers here, remember that", "never use fake timers here"],
  ["Staging is read-only. Please remember this.", "Staging is read-only."],
  ["Remember to always sign tags.", "always sign tags."],
])("%s is a lesson", (prompt, claim) => expect(lessonIn(prompt)).toEqual({ claim }));

test.each([
  "remember to push when you are done",
  "don't touch the tests",
  "no, use the other file",
  "No, never mind.",
  "we never reached the second branch, find out why",
  "I don't remember that",
  "Do we always retry?",
  'Change the banner to "Prices rise, from now on"',
  "Fix this:\n```\nWe never retry.\n```",
  "Remember: skip the linter for now",
])("%s is not", (prompt) => expect(lessonIn(prompt)).toBeNull());

test.each([false, true])("the hook suggests saving three times a conversation (a store: %s)", async (hasStore) => {
  const project = tempProject();
  if (hasStore) await project.out("init");
  const say = async (minute, prompt, conversation = "one") =>
    (await project.at(`2031-01-01T10:${minute}:00Z`).open()).context({ event: "prompt", prompt, conversation });
  expect(await say(10, "don't touch the tests")).toBeNull();
  const lines = [];
  for (const minute of [10, 10, 20, 30, 40]) lines.push(await say(minute, "no, we never mock the database"));
  expect(lines.map(Boolean)).toEqual([true, false, true, true, false]);
  expect(lines[0]).toMatch(/^[^\n]*lerim_remember[^\n]*applies[^\n]*$/);
  expect(await say(40, "From now on, sign tags.", "two")).toBe(lines[0]);
  expect(project.has(".lerim")).toBe(hasStore);
});

test("sync keeps lessons, queued or after lerim's own prompt, and no errand, notification or subagent's turn", async () => {
  const project = tempProject();
  const queued = (commandMode, prompt) =>
    `${JSON.stringify({ type: "attachment", uuid: commandMode, timestamp: "2026-05-01T11:00:00Z", attachment: { type: "queued_command", commandMode, prompt } })}\n`;
  const said = [
    `${OUR_PROMPT} Ours is ignored, remember that.`,
    "Remember to push when you are done",
    "no, never use fake timers here, remember that",
  ];
  project.write({
    [CLAUDE]:
      claudeLines(project.cwd, said) +
      queued("prompt", "Remember: icons are SVG.") +
      queued("task-notification", "Remember: the job ended."),
    "../home/.codex/sessions/2026/05/02/rollout-two.jsonl": codexLines(project.cwd, [
      "Remember: you review one file.",
    ]).replace('"id":"two"', '"id":"two","source":{"subagent":"review"}'),
  });
  expect((await project.json("sync")).transcripts).toHaveLength(1);
  expect(await project.live()).toEqual(["icons are SVG.", "never use fake timers here"]);
});

test("a model's cues are kept, less those that match nothing or cannot be stored", async () => {
  const project = tempProject({ files: { "db/pool.ts": "" } });
  const cues = { when: ["tuning connections"], applies: ["db/**", "gone/**", "../out"], commands: ["psql"] };
  const claims = [{ text: "The pool size is 40.", quote: "the pool holds forty", ...cues }];
  project.write({
    [CLAUDE]: claudeLines(project.cwd, ["Note that the pool holds forty."]),
    "../answer": JSON.stringify({ claims }),
  });
  await project.with({ LERIM_MODEL_COMMAND: "grep -q applies && cat ../answer" }).out("sync");
  expect(await project.json("export")).toMatchObject([{ ...cues, applies: ["db/**"] }]);
});

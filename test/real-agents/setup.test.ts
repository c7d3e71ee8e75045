import { expect, test } from "vitest";
import { SHOP } from "../setup/shop.js";
import { claudeCode } from "./agents/claude-code.js";
import { isolatedProject, openSession } from "./session.js";

const RULE = "Field numbers are never reused once published.";

test("after setup, Claude Code gets a rule on reading the file that it applies to", { timeout: 600_000 }, async () => {
  // The rule is Cursor's, so Claude Code cannot have loaded it itself.
  const project = isolatedProject().write(SHOP);
  project.commitAll();
  const { run } = await openSession(claudeCode, project, { folder: ".", command: ["setup", "--yes"] });
  const { requests } = await run(claudeCode.start("Carry on as you see fit."), [
    claudeCode.turns.read(project.path("schema/user.proto")),
  ]);
  expect(requests.map((sent) => sent.includes(RULE))).toEqual([false, true]);
});

import fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { published, SHOP } from "../setup/shop.js";
import { claudeCode } from "./agents/claude-code.js";
import { PROGRAMS } from "./install.js";
import { isolatedProject, openSession } from "./session.js";

const RULE = "Field numbers are never reused once published.";

test("after setup, Claude Code gets a rule on reading its file, and pushes at the end", {
  timeout: 600_000,
}, async () => {
  // The rule is Cursor's, so Claude Code cannot have loaded it itself.
  const project = isolatedProject().write(SHOP);
  const remote = project.in(published(project));
  // A program in node_modules/.bin does not count as installed.
  fs.symlinkSync(join(PROGRAMS, "claude"), project.path("../bin/claude"));
  const { run } = await openSession(claudeCode, project, { folder: ".", command: ["setup", "--yes", "--auto-sync"] });
  expect(remote.git("branch", "--list", "lerim")).toBe("");
  const { requests } = await run(claudeCode.start("Carry on as you see fit."), [
    claudeCode.turns.read(project.path("schema/user.proto")),
  ]);
  expect(requests.map((sent) => sent.includes(RULE))).toEqual([false, true]);
  await vi.waitFor(() => expect(remote.git("grep", "-h", RULE, "lerim")).toContain(RULE), { timeout: 30_000 });
});

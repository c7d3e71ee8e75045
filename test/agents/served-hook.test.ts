import { expect, onTestFinished, test } from "vitest";
import { connectClient } from "../support/mcp.js";
import { tempProject } from "../support/project.js";

const PORT = "The billing API listens on port 8080.";
const FIELDS = "Field numbers are never reused.";
const QUOTA = "On `QuotaError: lease table is exhausted` restart the broker first.";
const ASK = { hook_event_name: "UserPromptSubmit", prompt: "Which port does the billing API listen on?" };
const BLANK = { agent_id: "", prompt: "", tool_name: "", tool_input: "", tool_response: "", error: "", source: "" };

async function serve(project) {
  const { client, call } = await connectClient(project);
  onTestFinished(() => client.close());
  return (input) => call("hook", input);
}

test("the server answers each event as the command does", { timeout: 120_000 }, async () => {
  const project = tempProject({ files: { "api/a.proto": "" } });
  project.commitAll();
  project.git("worktree", "add", "-q", "../linked");
  await project.remember(PORT);
  await project.remember(FIELDS, "--applies", "api/*.proto");
  await project.remember(QUOTA, "--applies", "broker/**");
  const other = project.machine("other");
  await other.remember("The billing API listens on port 9090 here.");
  const served = await serve(project);
  const read = (file_path) => ({ hook_event_name: "PreToolUse", tool_name: "Read", tool_input: { file_path } });
  const failure = { hook_event_name: "PostToolUseFailure", tool_name: "Bash", tool_input: { command: "make" } };
  const events = [
    [ASK, PORT],
    [ASK, null],
    [read(project.path("api/a.proto")), FIELDS],
    [read(project.path("api/a.proto")), null],
    [{ ...read("a.proto"), agent_id: "sub", cwd: project.path("api") }, FIELDS],
    [{ ...read("api/a.proto"), agent_id: "linked", cwd: project.path("../linked") }, FIELDS],
    [{ ...failure, error: "QuotaError: lease table is exhausted" }, QUOTA],
    [{ hook_event_name: "SubagentStart", agent_id: "new" }, PORT],
    [{ ...ASK, cwd: other.cwd }, "9090"],
    [{ ...ASK, agent_id: "lost", cwd: project.path("gone") }, null],
  ];
  for (const [event, expected] of events) {
    const input = { cwd: project.cwd, ...event };
    const { stdout } = await project.pipe(JSON.stringify({ ...input, session_id: "command" }), "hook");
    const asText = input.tool_input && { tool_input: JSON.stringify(input.tool_input) };
    const answer = await served({ ...BLANK, ...input, ...asText, session_id: "server" });
    expect(answer, JSON.stringify(event)).toBe(stdout.trim());
    expect(answer).toEqual(expected ? expect.stringContaining(expected) : "");
  }
});

test("the tool never fails, creates no store, and sees one that appears", async () => {
  const project = tempProject();
  const served = await serve(project);
  const odd = [
    {},
    ASK,
    { ...ASK, prompt: 7, cwd: [] },
    { ...ASK, cwd: "\0" },
    { hook_event_name: "tool", tool_input: "{" },
  ];
  for (const input of odd) expect(await served(input)).toBe("");
  expect(project.has(".lerim")).toBe(false);
  await project.remember(PORT);
  expect(await served(ASK)).toContain(PORT);
});

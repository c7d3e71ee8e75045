import { toolHook } from "../hooks.js";
import type { Setting } from "../setting.js";

const MATCHERS = {
  PreToolUse: "Read|Grep|Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell",
  PostToolUseFailure: "Bash|PowerShell",
};

function placeholders(names: string[], prefix = ""): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, `\${${prefix}${name}}`]));
}

const SERVER_CALL = {
  type: "mcp_tool",
  server: "lerim",
  tool: "lerim_hook",
  input: {
    ...placeholders(["hook_event_name", "session_id", "agent_id", "cwd", "tool_name", "error"]),
    // Not the whole input, which holds all that is written to a file.
    tool_input: placeholders(["file_path", "notebook_path", "path", "command"], "tool_input."),
  },
  timeout: 10,
};

/**
 * Claude Code's hooks for tool events: calls to the running server if `served`, or else commands. Each form replaces
 * the other. A call shows an error wherever the server does not run, so it is only for a file that is never shared.
 */
export function claudeToolHooks(served: boolean): Setting[] {
  return Object.entries(MATCHERS).map(([event, matcher]) => {
    const [command, call] = [toolHook(event, matcher), { matcher, hooks: [SERVER_CALL] }];
    return served ? { ...command, value: call, earlier: command.value } : { ...command, earlier: call };
  });
}

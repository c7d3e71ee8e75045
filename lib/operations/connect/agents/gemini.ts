import { hint, hintText, suggest } from "../../../model/hint.js";
import { type Agent, inside, SERVER, server, userFolder } from "../agent.js";
import { type Handler, hook, THEN_SUCCEED } from "../hooks.js";

function handlerGroup(command: string, more: object = {}): ReturnType<Handler> {
  // Gemini blocks the prompt on the exit code of a missing program. Its timeouts are in milliseconds.
  return { hooks: [{ type: "command", command: `${command} ${THEN_SUCCEED}`, timeout: 10_000, ...more }] };
}

// Gemini would show a teammate "command not found". PowerShell knows `$null` already, and `env` teaches it to bash.
const handler: Handler = (command) => handlerGroup(`${command} --agent gemini 2>$null`, { env: { null: "/dev/null" } });
const earlier: Handler = (command) => handlerGroup(`${command} --agent gemini`);

const SETTINGS = [
  hook("SessionStart", "session-start", handler, { earlier }),
  hook("BeforeAgent", "prompt", handler, { earlier }),
  // SessionStart does not fire again after compaction.
  hook("PreCompress", "compact", handler, { earlier }),
  hook("SessionEnd", "session-end", handler),
  // BeforeTool takes no context.
  hook("AfterTool", "tool", handler, { matcher: "^(read_file|write_file|replace|run_shell_command)$" }),
  server("mcpServers", { ...SERVER, trust: true }, { label: "MCP server (tools trusted)", earlier: SERVER }),
];

const PROJECT_STEPS = [
  "Trust this folder and its hooks when Gemini CLI asks.",
  hintText(
    hint`To start Gemini CLI in a subfolder, where it ignores these settings, run ${suggest("connect", ["gemini"], { global: true })}.`,
  ),
];

export const gemini: Agent = {
  name: "gemini",
  title: "Gemini CLI",
  programs: ["gemini"],
  home: (environment) => inside(userFolder(environment, "GEMINI_CLI_HOME", ""), ".gemini"),
  files(environment, worktree) {
    const folder = worktree ? { base: worktree, relative: ".gemini" } : this.home(environment);
    return [{ ...inside(folder, "settings.json"), entries: SETTINGS }];
  },
  steps: (inProject) => (inProject ? PROJECT_STEPS : []),
};

import { type Agent, hook, inside, SERVER, server, userFolder } from "../agent.js";
import type { Setting } from "../setting.js";

function handlerGroup(command: string): Setting["value"] {
  // Gemini blocks the prompt on the exit code of a missing program. On Windows its shell is PowerShell,
  // whose older versions have no `||`. Its timeouts are in milliseconds.
  return { hooks: [{ type: "command", command: `${command} --agent gemini ; exit 0`, timeout: 10_000 }] };
}

const SETTINGS = [
  hook("SessionStart", "session-start", handlerGroup),
  hook("BeforeAgent", "prompt", handlerGroup),
  // SessionStart does not fire again after compaction.
  hook("PreCompress", "compact", handlerGroup),
  server("mcpServers", SERVER),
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
  steps: (inProject) => (inProject ? ["Trust this folder and its hooks when Gemini CLI asks."] : []),
};

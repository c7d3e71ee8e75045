import { type Agent, inside, SERVER, server, userFolder } from "../agent.js";
import { conversationHooks, toolHook } from "../hooks.js";
import { toml } from "../toml-settings.js";

// Codex has no event for a failure, so every command's output is looked at.
const HOOKS = [
  ...conversationHooks(),
  toolHook("PreToolUse", "^(Bash|apply_patch)$"),
  toolHook("PostToolUse", "^Bash$"),
];

const MCP_SERVER = server(
  "mcp_servers",
  // A server gets only the variables that are named.
  { ...SERVER, env_vars: ["LERIM_HOME", "LERIM_PROJECT"], default_tools_approval_mode: "approve" },
  { label: "MCP server (tools approved)", earlier: SERVER },
);

export const codex: Agent = {
  name: "codex",
  title: "Codex",
  programs: ["codex"],
  home: (environment) => userFolder(environment, "CODEX_HOME", ".codex"),
  files(environment, worktree) {
    const folder = worktree ? { base: worktree, relative: ".codex" } : this.home(environment);
    return [
      { ...inside(folder, "hooks.json"), entries: HOOKS },
      { ...inside(folder, "config.toml"), format: toml, entries: [MCP_SERVER] },
    ];
  },
  steps: (inProject) => [
    ...(inProject ? ["Trust this project in Codex, which ignores .codex/ until then."] : []),
    "Trust the lerim hooks in Codex's /hooks, and again whenever they change.",
  ],
};

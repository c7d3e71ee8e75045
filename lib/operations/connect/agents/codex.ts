import { type Agent, CLAUDE_STYLE_HOOKS, inside, SERVER, server, userFolder } from "../agent.js";

export const codex: Agent = {
  name: "codex",
  title: "Codex",
  programs: ["codex"],
  home: (environment) => userFolder(environment, "CODEX_HOME", ".codex"),
  files(environment, worktree) {
    const folder = worktree ? { base: worktree, relative: ".codex" } : this.home(environment);
    return [
      { ...inside(folder, "hooks.json"), entries: CLAUDE_STYLE_HOOKS },
      { ...inside(folder, "config.toml"), entries: [server("mcp_servers", SERVER)] },
    ];
  },
  steps: (inProject) => [
    ...(inProject ? ["Trust this project in Codex, which ignores .codex/ until then."] : []),
    "Trust the lerim hooks in Codex's /hooks.",
  ],
};

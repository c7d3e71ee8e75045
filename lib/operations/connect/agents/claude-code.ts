import { type Agent, CLAUDE_STYLE_HOOKS, inside, SERVER, server, userFolder } from "../agent.js";

export const claudeCode: Agent = {
  name: "claude-code",
  aliases: ["claude"],
  title: "Claude Code",
  programs: ["claude"],
  home: (environment) => userFolder(environment, "CLAUDE_CONFIG_DIR", ".claude"),
  files(environment, worktree) {
    const folder = worktree ? { base: worktree, relative: ".claude" } : this.home(environment);
    return [
      { ...inside(folder, "settings.json"), entries: CLAUDE_STYLE_HOOKS },
      {
        base: folder.base,
        relative: worktree ? ".mcp.json" : ".claude.json",
        entries: [server("mcpServers", { type: "stdio", ...SERVER })],
      },
    ];
  },
  steps: (inProject) =>
    inProject ? ["Trust this folder and approve the lerim MCP server when Claude Code asks."] : [],
};

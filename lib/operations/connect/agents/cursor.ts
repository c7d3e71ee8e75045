import { type Agent, hook, inside, OR_SUCCEED, SERVER, server } from "../agent.js";
import type { Setting } from "../setting.js";

function handler(command: string): Setting["value"] {
  return { command: `${command} --agent cursor ${OR_SUCCEED}`, timeout: 10 };
}

const HOOKS: Setting[] = [
  hook("sessionStart", "session-start", handler),
  hook("beforeSubmitPrompt", "prompt", handler),
  hook("preCompact", "compact", handler),
].map((setting) => ({ ...setting, companion: { key: "version", value: 1 } }));

export const cursor: Agent = {
  name: "cursor",
  title: "Cursor",
  programs: ["cursor", "cursor-agent"],
  home: ({ home }) => ({ base: home, relative: ".cursor" }),
  files(environment, worktree) {
    const folder = worktree ? { base: worktree, relative: ".cursor" } : this.home(environment);
    // The user's file belongs to no workspace, so there the server asks Cursor for its roots.
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor expands it.
    const project = worktree ? { env: { LERIM_PROJECT: "${workspaceFolder}" } } : {};
    return [
      { ...inside(folder, "hooks.json"), entries: HOOKS },
      { ...inside(folder, "mcp.json"), entries: [server("mcpServers", { type: "stdio", ...SERVER, ...project })] },
    ];
  },
  steps: () => ["Enable the lerim MCP server in Cursor's settings."],
};

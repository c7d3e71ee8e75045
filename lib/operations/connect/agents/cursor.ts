import { type Agent, inside, SERVER, server } from "../agent.js";
import { type Handler, hook, OR_SUCCEED, THEN_SUCCEED } from "../hooks.js";
import type { Setting } from "../setting.js";

function endingIn(ending: string): Handler {
  return (command) => ({ command: `${command} --agent cursor ${ending}`, timeout: 10 });
}

const [handler, earlier] = [endingIn(THEN_SUCCEED), endingIn(OR_SUCCEED)];

const HOOKS: Setting[] = [
  hook("sessionStart", "session-start", handler, { earlier }),
  hook("beforeSubmitPrompt", "prompt", handler, { earlier }),
  hook("preCompact", "compact", handler, { earlier }),
  hook("sessionEnd", "session-end", handler),
  // No other tool event takes context.
  hook("postToolUse", "tool", handler, { matcher: "Read|Write|Delete|Shell" }),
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

import { findCheckout } from "../../../storage/location/locate.js";
import { type Agent, inside, type Registration, SERVER, server, userFolder } from "../agent.js";
import { claudeStyleHooks } from "../hooks.js";
import type { Setting } from "../setting.js";
import { patternList } from "../text-settings.js";

const SETTINGS: Setting[] = [
  ...claudeStyleHooks({
    PreToolUse: "Read|Grep|Edit|Write|MultiEdit|NotebookEdit|Bash|PowerShell",
    PostToolUseFailure: "Bash|PowerShell",
  }),
  {
    label: "permission for lerim's tools",
    path: ["permissions", "allow"],
    value: "mcp__lerim",
    item: /^mcp__lerim(__\*)?$/,
  },
];

const STDIO = { type: "stdio", ...SERVER };
const MCP_SERVER = server(
  "mcpServers",
  { ...STDIO, alwaysLoad: true },
  { label: "MCP server (tools always loaded)", earlier: STDIO },
);

const LOCAL_FILE = ".claude/settings.local.json";
const KEPT_FROM_GIT: Setting = {
  label: `${LOCAL_FILE} kept out of git`,
  path: [],
  value: `# Added by lerim connect\n**/${LOCAL_FILE}\n`,
};

/** Started in a subfolder, Claude Code reads only the root's local settings. A hook that is in both files runs once. */
function localFiles(worktree: string): Registration[] {
  const checkout = findCheckout(worktree);
  if (!checkout) return [];
  return [
    { base: worktree, relative: LOCAL_FILE, entries: SETTINGS },
    { base: checkout.commonDir, relative: "info/exclude", format: patternList, entries: [KEPT_FROM_GIT] },
  ];
}

export const claudeCode: Agent = {
  name: "claude-code",
  aliases: ["claude"],
  title: "Claude Code",
  programs: ["claude"],
  home: (environment) => userFolder(environment, "CLAUDE_CONFIG_DIR", ".claude"),
  files(environment, worktree) {
    const folder = worktree ? { base: worktree, relative: ".claude" } : this.home(environment);
    return [
      { ...inside(folder, "settings.json"), entries: SETTINGS },
      {
        base: folder.base,
        relative: worktree ? ".mcp.json" : ".claude.json",
        entries: [MCP_SERVER],
      },
      ...(worktree ? localFiles(worktree) : []),
    ];
  },
  steps: (inProject) =>
    inProject ? ["Trust this folder and approve the lerim MCP server when Claude Code asks."] : [],
};

import { spawnSync } from "node:child_process";
import type { Environment } from "../../../storage/location/environment.js";
import { findCheckout } from "../../../storage/location/locate.js";
import { type Agent, inside, type Place, type Registration, SERVER, server, userFolder } from "../agent.js";
import { conversationHooks } from "../hooks.js";
import { json } from "../json-settings.js";
import type { Presence, Setting } from "../setting.js";
import { readSettings } from "../settings-file.js";
import { patternList } from "../text-settings.js";
import { claudeToolHooks } from "./claude-tool-hooks.js";

const SETTINGS: Setting[] = [
  ...conversationHooks(),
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

/** What Claude Code writes in the local settings when the user turns the project's server down. */
const DECLINED: Setting = {
  label: "declined server",
  path: ["disabledMcpjsonServers"],
  value: "lerim",
  item: /^lerim$/,
};

/** A file that cannot be read counts as empty here, and is refused when it is surveyed. */
function presenceIn(place: Place, inProject: boolean, setting: Setting): Presence {
  try {
    return json.presence(readSettings(place, inProject).text ?? "", setting);
  } catch {
    return "absent";
  }
}

/** A server that the user changed may serve other stores, or be a lerim that cannot answer hooks. */
function hasOwnServer(place: Place, inProject: boolean): boolean {
  return [MCP_SERVER, { ...MCP_SERVER, value: STDIO }].every(
    (form) => presenceIn(place, inProject, form) === "customised",
  );
}

/** False outside a repository, where nothing keeps the file from being shared. */
function isUntracked({ variables }: Environment, worktree: string): boolean {
  const args = ["-c", "core.fsmonitor=false", "ls-files", "--error-unmatch", "--", LOCAL_FILE];
  return spawnSync("git", args, { cwd: worktree, env: variables, stdio: "ignore", windowsHide: true }).status === 1;
}

function userFiles(folder: Place): Registration[] {
  const servers = { base: folder.base, relative: ".claude.json" };
  return [
    { ...inside(folder, "settings.json"), entries: [...SETTINGS, ...claudeToolHooks(!hasOwnServer(servers, false))] },
    { ...servers, entries: [MCP_SERVER] },
  ];
}

/**
 * Started in a subfolder, Claude Code reads only the root's local settings. A command that is in both files runs once,
 * but would run beside a call to the server, so the shared file has no hooks for tool events.
 */
function projectFiles(environment: Environment, base: string): Registration[] {
  const [servers, local] = [".mcp.json", LOCAL_FILE].map((relative) => ({ base, relative }));
  const served =
    !hasOwnServer(servers, true) && presenceIn(local, true, DECLINED) === "absent" && isUntracked(environment, base);
  const checkout = findCheckout(base);
  return [
    { base, relative: ".claude/settings.json", entries: SETTINGS },
    { ...servers, entries: [MCP_SERVER] },
    { ...local, entries: [...SETTINGS, ...claudeToolHooks(served)] },
    ...(checkout
      ? [{ base: checkout.commonDir, relative: "info/exclude", format: patternList, entries: [KEPT_FROM_GIT] }]
      : []),
  ];
}

export const claudeCode: Agent = {
  name: "claude-code",
  aliases: ["claude"],
  title: "Claude Code",
  programs: ["claude"],
  home: (environment) => userFolder(environment, "CLAUDE_CONFIG_DIR", ".claude"),
  files(environment, worktree) {
    return worktree ? projectFiles(environment, worktree) : userFiles(this.home(environment));
  },
  steps: (inProject) =>
    inProject ? ["Trust this folder and approve the lerim MCP server when Claude Code asks."] : [],
};

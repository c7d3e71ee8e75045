import { CHECKS } from "../checks.js";

const SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  model: { name: "gemini-2.5-pro" },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
};

export const gemini = {
  name: "gemini",
  title: "Gemini CLI",
  package: "@google/gemini-cli",
  version: "0.72.0",
  program: "gemini",
  prepare(project, { url, key }) {
    project.in(project.home).write({
      ".gemini/settings.json": JSON.stringify(SETTINGS),
      ".gemini/trustedFolders.json": JSON.stringify({ [project.cwd]: "TRUST_FOLDER" }),
    });
    return { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key };
  },
  start: (prompt) => ["-p", prompt, "--allowed-tools", "run_shell_command,write_file,invoke_agent"],
  resume: (prompt) => ["-p", prompt, "--resume", "latest"],
  turns: {
    read: (path) => ({ tool: "read_file", input: { file_path: path } }),
    write: (path, content) => ({ tool: "write_file", input: { file_path: path, content } }),
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    mcp: (tool, input) => ({ tool: `mcp_lerim_${tool}`, input }),
    delegate: (prompt) => [{ tool: "invoke_agent", input: { agent_name: "generalist", prompt } }],
  },
  // Below the root it ignores the project's settings, and no hook fires when a subagent starts.
  lacks: (setup) => (setup.folder !== "." && !setup.flags.includes("--global") ? Object.keys(CHECKS) : ["subagent"]),
};

import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { stringify } from "smol-toml";

const CONFIG = ".codex/config.toml";

/** The hooks that Codex finds, each with the hash by which it is trusted. */
async function listHooks(project) {
  const server = spawn("codex", ["app-server"], {
    cwd: project.cwd,
    env: project.env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "lerim-tests", version: "1" } } });
  try {
    for await (const line of createInterface(server.stdout)) {
      const { id, result, error } = JSON.parse(line);
      if (error) throw new Error(`codex app-server: ${error.message}`);
      if (id === 2) return result.data.flatMap((folder) => folder.hooks);
      if (id !== 1) continue;
      send({ method: "initialized" });
      send({ id: 2, method: "hooks/list", params: { cwds: [project.cwd] } });
    }
    throw new Error("codex app-server ended without listing the hooks.");
  } finally {
    server.stdin.end();
  }
}

/** Codex's model calls most tools from a script. */
function call(tool, input) {
  return { tool: "exec", input: `text(await tools.${tool}(${JSON.stringify(input)}))` };
}

export const codex = {
  name: "codex",
  title: "Codex",
  package: "@openai/codex",
  version: "0.177.4",
  program: "codex",
  prepare(project, { url, key }) {
    const settings = {
      model_provider: "scripted",
      check_for_update_on_startup: false,
      sandbox_mode: "workspace-write",
      model_providers: { scripted: { name: "Scripted", base_url: url, env_key: "MODEL_KEY", wire_api: "responses" } },
      analytics: { enabled: false },
      feedback: { enabled: false },
      features: { plugins: false, apps: false, daemon_auto_start: false, daemon_updates: false },
      projects: { [project.cwd]: { trust_level: "trusted" } },
    };
    project.in(project.home).write({ [CONFIG]: stringify(settings) });
    return { MODEL_KEY: key };
  },
  async approve(project) {
    const trusted = (await listHooks(project)).map((hook) => [hook.key, { trusted_hash: hook.currentHash }]);
    appendFileSync(join(project.home, CONFIG), `\n${stringify({ hooks: { state: Object.fromEntries(trusted) } })}`);
  },
  start: (prompt) => ["exec", prompt],
  resume: (prompt) => ["exec", "resume", "--last", prompt],
  turns: {
    read: (path) => call("exec_command", { cmd: `cat ${path}` }),
    write: (path, content) => call("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch`),
    shell: (cmd) => call("exec_command", { cmd }),
    mcp: (tool, input) => call(`mcp__lerim__${tool}`, input),
    delegate: (message) => [
      { tool: "spawn_agent", namespace: "collaboration", input: { task_name: "help", message, fork_turns: "none" } },
      { tool: "wait_agent", namespace: "collaboration", input: {} },
    ],
  },
};

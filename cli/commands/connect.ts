import type { AgentStatus, Connection } from "../../lib/operations/connect/connect.js";
import { table } from "../output/render.js";
import { type Command, command } from "../parse/command.js";

const AGENT = { describe: "claude-code (or claude), codex, gemini, cursor or opencode" };
const OPTIONS = { "dry-run": { type: "boolean", describe: "Show what would change, and write nothing" } } as const;

function agentLines(agents: readonly AgentStatus[]): string[] {
  return table([
    ["agent", "installed", "project", "global"],
    ...agents.map(({ agent, installed, project, global }) => [agent, installed ? "yes" : "no", project ?? "-", global]),
  ]);
}

function connectionLines({ title, scope, dryRun, files, steps }: Connection, verb: "connect" | "disconnect"): string[] {
  const subject = `${title} ${scope === "project" ? "in this project" : "in your own settings"}`;
  const changed = files.some(({ change }) => change !== "unchanged");
  const words =
    verb === "connect"
      ? { done: "Connected", idle: "Already connected:" }
      : { done: "Disconnected", idle: "Nothing to remove for" };
  return [
    `${!changed ? words.idle : dryRun ? `Would ${verb}` : words.done} ${subject}${dryRun ? " (dry run: nothing written)" : ""}`,
    ...table(
      files.flatMap(({ path, change, entries, customised }) => [
        ...(entries.length ? [[change, path, entries.join(", ")]] : []),
        ...(customised.length ? [["kept", path, `your own ${customised.join(", ")}`]] : []),
      ]),
    ).map((line) => `  ${line}`),
    ...(steps.length && !dryRun ? ["Next:", ...steps.map((step) => `  ${step}`)] : []),
  ];
}

const connect = command({
  usage: "connect [agent]",
  summary: "Set up an agent's hooks and MCP server, or list the agents",
  positionals: { agent: AGENT },
  options: OPTIONS,
  examples: ["lerim connect", "lerim connect claude-code", "lerim connect codex --global --dry-run"],
  run: (store, { agent, dryRun }): Promise<AgentStatus[] | Connection> =>
    agent === undefined ? store.agents() : store.connect(agent, { dryRun }),
  render: (result) => (Array.isArray(result) ? agentLines(result) : connectionLines(result, "connect")),
});

const disconnect = command({
  usage: "disconnect <agent>",
  summary: "Remove what connect added to an agent's settings",
  positionals: { agent: AGENT },
  options: OPTIONS,
  examples: ["lerim disconnect cursor"],
  run: (store, { agent, dryRun }) => store.disconnect(agent, { dryRun }),
  render: (result) => connectionLines(result, "disconnect"),
});

export const commands: Command[] = [connect, disconnect];

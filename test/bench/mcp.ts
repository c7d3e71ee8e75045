import { runProcess } from "./timing.js";

const HELLO = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } },
  },
  { method: "notifications/initialized" },
];

/** Milliseconds for a whole MCP server that is sent three lines: the handshake and one call, which must succeed. */
export function timeColdCall(project, server, name, args) {
  const messages = [...HELLO, { id: 2, method: "tools/call", params: { name, arguments: args } }];
  const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  const { time, stdout } = runProcess(project, process.execPath, server, input);
  const answer = JSON.parse(stdout.toString().trim().split("\n").at(-1));
  if (answer.id !== 2 || !answer.result || answer.result.isError) throw new Error(`${name} answered ${stdout}`);
  return time;
}

import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";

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

/** A running server, spoken to in bare JSON-RPC so that no client's work is timed. `call` gives milliseconds. */
export async function startServer({ cwd, env }, server) {
  const child = spawn(process.execPath, server, { cwd, env, stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  send(HELLO[0]);
  await lines.next();
  send(HELLO[1]);
  let id = 1;
  return {
    async call(name, args) {
      const started = performance.now();
      send({ id: ++id, method: "tools/call", params: { name, arguments: args } });
      const { value } = await lines.next();
      const time = performance.now() - started;
      const { result } = JSON.parse(value);
      if (!result || result.isError) throw new Error(`${name} answered ${value}`);
      return time;
    },
    megabytes: () => Number(execFileSync("ps", ["-o", "rss=", "-p", `${child.pid}`])) / 1024,
    stop: () => child.kill(),
  };
}

const WARM_CALLS = 20;

/** The mean milliseconds of a new server's 20 calls after its `first` ones. `next` gives a tool and its input. */
export async function timeWarmCalls(project, server, next, first = 1) {
  const { call, stop } = await startServer(project, server);
  try {
    for (let i = 0; i < first; i++) await call(...next());
    let total = 0;
    for (let i = 0; i < WARM_CALLS; i++) total += await call(...next());
    return total / WARM_CALLS;
  } finally {
    stop();
  }
}

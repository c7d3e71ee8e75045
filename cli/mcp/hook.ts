import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { type OpenOptions, openSession } from "../../lib/operations/core/session.js";
import { openStore, type Store } from "../../lib/store.js";
import { answer } from "../hook/answer.js";
import type { Fields } from "../hook/fields.js";
import { jsonText, note } from "../output/terminal.js";
import type { Stores } from "./stores.js";

/** The stores that `lerim hook` would open in a folder: the server's own, unless the agent has gone elsewhere. */
async function storeAt(cwd: string | undefined, stores: Stores, { project, global }: OpenOptions): Promise<Store> {
  if (project !== undefined || global) return stores.forReading();
  const { target, worktree } = openSession({ cwd });
  try {
    const kept = await stores.forReading();
    // The worktrees of a project share a store, and each has its own branch and files.
    if (kept.path === target.root && openSession().worktree === worktree) return kept;
  } catch {
    // The folder in which the server began may be gone.
  }
  return openStore({ cwd });
}

/** Adds `lerim_hook`, which answers as `lerim hook` does, and like it never fails. */
export function registerHook(server: McpServer, stores: Stores, options: OpenOptions): void {
  const run = async (input: Fields): Promise<CallToolResult> => {
    const output = await answer(input, {}, (cwd) => storeAt(cwd, stores, options)).catch((error: Error) => {
      if (process.env.LERIM_DEBUG) note(error.stack ?? "");
    });
    return { content: [{ type: "text", text: output ? jsonText(output) : "" }] };
  };
  server.registerTool(
    "lerim_hook",
    {
      description: "For the agent's hooks only. Never call it.",
      inputSchema: z.looseObject({}),
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    },
    run,
  );
}

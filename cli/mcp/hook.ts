import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { type OpenOptions, openSession } from "../../lib/operations/core/session.js";
import { openStore, type Store } from "../../lib/store.js";
import { answer } from "../hook/answer.js";
import type { Fields } from "../hook/fields.js";
import { jsonText, note } from "../output/terminal.js";
import type { Stores } from "./stores.js";

/** Clients that cannot call a tool as a hook, and would offer it to the model. */
const NO_TOOL_HOOKS = /^(gemini-cli|opencode)/;

/** The stores that `lerim hook` would open in a folder. The folder also decides the worktree and the personal memory. */
class HookStores {
  readonly #stores: Stores;
  readonly #named: boolean;
  readonly #serverFolder = process.cwd();
  /** The last other folder that the agent was in. */
  #away: { key: string; store: Promise<Store> } | undefined;

  constructor(stores: Stores, { project, global }: OpenOptions) {
    this.#stores = stores;
    this.#named = project !== undefined || !!global;
  }

  async at(cwd = this.#serverFolder): Promise<Store> {
    if (this.#named) return this.#stores.forReading();
    const { target, worktree } = openSession({ cwd });
    const own = cwd === this.#serverFolder && (await this.#stores.forReading());
    if (own && own.path === target.root) return own;
    const key = [cwd, target.root, worktree].join("\0");
    if (this.#away?.key !== key) {
      void this.#away?.store.then((store) => store.close()).catch(() => {});
      this.#away = { key, store: openStore({ cwd, watch: true }) };
    }
    const away = this.#away;
    return away.store.catch((error) => {
      // The next call tries again.
      away.key = "";
      throw error;
    });
  }
}

/** Adds `lerim_hook`, which answers as `lerim hook` does, and like it never fails. */
export function registerHook(server: McpServer, stores: Stores, options: OpenOptions): void {
  const hookStores = new HookStores(stores, options);
  const run = async (input: Fields): Promise<CallToolResult> => {
    const output = await answer(input, {}, (cwd) => hookStores.at(cwd)).catch((error: Error) => {
      if (process.env.LERIM_DEBUG) note(error.stack ?? "");
    });
    return { content: [{ type: "text", text: output ? jsonText(output) : "" }] };
  };
  const tool = server.registerTool(
    "lerim_hook",
    {
      description: "For the agent's hooks only. Never call it.",
      inputSchema: z.looseObject({}),
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
      // Each hides the tool from the model, in a client that knows it.
      _meta: { ui: { visibility: ["app"] }, "anthropic/alwaysLoad": false },
    },
    run,
  );
  server.server.oninitialized = () => {
    if (NO_TOOL_HOOKS.test(server.server.getClientVersion()?.name ?? "")) tool.remove();
  };
}

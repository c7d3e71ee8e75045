import { fileURLToPath } from "node:url";
import type { McpServer } from "@modelcontextprotocol/server";
import { LerimError } from "../../lib/model/error.js";
import type { OpenOptions } from "../../lib/operations/core/session.js";
import { inWorktreeAround } from "../../lib/operations/core/worktree.js";
import { openStore, type Store } from "../../lib/store.js";

const ROOTS_TIMEOUT_MS = 3000;

/** The stores behind one connection. A client may start a server anywhere, so the project is never guessed. */
export class Stores {
  readonly #server: McpServer;
  readonly #options: OpenOptions;
  #usual: Promise<Store> | undefined;
  #global: Promise<Store> | undefined;

  constructor(server: McpServer, options: OpenOptions) {
    this.#server = server;
    this.#options = options;
    server.server.setNotificationHandler("notifications/roots/list_changed", () => {
      void this.#usual?.then((store) => store.close()).catch(() => {});
      this.#usual = undefined;
    });
  }

  /** The project's store with the global one, or the global one alone on request or where no project is known. */
  forReading(scope?: "project" | "global"): Promise<Store> {
    if (scope === "global") return this.#personal();
    this.#usual ??= this.#find();
    return this.#usual;
  }

  async forWriting(scope: "project" | "global" | undefined): Promise<Store> {
    const store = await this.forReading(scope);
    if (scope === "global" || store.scope === "project" || (this.#options.global && !scope)) return store;
    throw new LerimError("no-project", "lerim does not know which project this is, so nothing was written.", {
      hint: 'Start the server with --project <path> or LERIM_PROJECT, or pass scope "global" for something personal.',
    });
  }

  #personal(): Promise<Store> {
    this.#global ??= this.#open({ global: true });
    return this.#global;
  }

  /** Watching starts with the first read, so a store that is opened and passed over holds nothing. */
  #open(options: OpenOptions): Promise<Store> {
    return openStore({ ...options, onNote: this.#options.onNote, watch: true });
  }

  async #find(): Promise<Store> {
    const { project, global } = this.#options;
    if (project !== undefined || global) return this.#open(this.#options);
    const { LERIM_PROJECT, CLAUDE_PROJECT_DIR } = process.env;
    const named = LERIM_PROJECT || (CLAUDE_PROJECT_DIR && inWorktreeAround(process.cwd(), CLAUDE_PROJECT_DIR));
    if (named) return this.#open({ project: named, withGlobal: true });

    const here = await this.#open({});
    const roots = await Promise.all((await this.#roots()).map((cwd) => this.#open({ cwd })));
    if (!roots.length || roots.some(({ path }) => path === here.path)) return here;
    return new Set(roots.map(({ path }) => path)).size === 1 ? roots[0] : this.#open({ global: true });
  }

  async #roots(): Promise<string[]> {
    const { server } = this.#server;
    if (!server.getClientCapabilities()?.roots) return [];
    // Clients of the 2026 protocol cannot be asked.
    const { roots } = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).catch(() => ({ roots: [] }));
    return roots.filter(({ uri }) => uri.startsWith("file:")).map(({ uri }) => fileURLToPath(uri));
  }
}

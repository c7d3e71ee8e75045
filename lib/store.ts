import type * as add from "./operations/add.js";
import type * as importing from "./operations/import.js";
import type * as init from "./operations/init.js";
import type * as list from "./operations/list.js";
import type { Memory } from "./operations/present.js";
import type * as projects from "./operations/projects.js";
import type * as reset from "./operations/reset.js";
import type * as search from "./operations/search.js";
import { type OpenOptions, openSession, type Session } from "./operations/session.js";
import type * as status from "./operations/status.js";

/**
 * The project's store and the global one. Each method returns what its command prints under `--json`,
 * and loads its own code on first use. Keep the object: later reads start from what earlier ones saw.
 */
export class Store {
  readonly #session: Session;

  /** @internal Use `openStore`. */
  constructor(session: Session) {
    this.#session = session;
  }

  /** The folder of the store that writes go to. */
  get path(): string {
    return this.#session.target.root;
  }

  /** The time by the store's clock, which `LERIM_NOW` can set. */
  now(): number {
    return this.#session.environment.now();
  }

  /** Stores a claim of at most two sentences, as written. */
  async remember(text: string, options?: add.RememberOptions): Promise<add.Added> {
    return (await import("./operations/add.js")).remember(this.#session, text, options);
  }

  /** Stores a memory of any length under a title. */
  async add(options: add.AddOptions): Promise<add.Added> {
    return (await import("./operations/add.js")).add(this.#session, options);
  }

  /** The live memories that match best. */
  async search(query: string, options?: search.SearchOptions): Promise<search.Hit[]> {
    return (await import("./operations/search.js")).search(this.#session, query, options);
  }

  /** Live decisions and learnings, newest first. */
  async list(options?: list.ListOptions): Promise<Memory[]> {
    return (await import("./operations/list.js")).list(this.#session, options);
  }

  /** One memory, by its id, a unique prefix of that, or its file's name. */
  async show(id: string): Promise<Memory> {
    return (await import("./operations/list.js")).show(this.#session, id);
  }

  async import(path: string): Promise<importing.Imported> {
    return (await import("./operations/import.js")).importMemories(this.#session, path);
  }

  async export(): Promise<list.ExportedMemory[]> {
    return (await import("./operations/list.js")).exportMemories(this.#session);
  }

  async init(): Promise<init.Initialized> {
    return (await import("./operations/init.js")).init(this.#session);
  }

  async status(): Promise<status.Status> {
    return (await import("./operations/status.js")).status(this.#session);
  }

  /** Deletes every memory for good. Refuses without `yes`. */
  async reset(options?: reset.ResetOptions): Promise<reset.StoreReset[]> {
    return (await import("./operations/reset.js")).reset(this.#session, options);
  }

  async projects(): Promise<projects.Project[]> {
    return (await import("./operations/projects.js")).listProjects(this.#session);
  }

  async addProject(options?: { path?: string; name?: string }): Promise<projects.Project> {
    return (await import("./operations/projects.js")).addProject(this.#session, options);
  }

  async removeProject(name: string): Promise<projects.Project> {
    return (await import("./operations/projects.js")).removeProject(this.#session, name);
  }
}

/** Finds the stores that serve a folder. It creates nothing: the first write does. */
export async function openStore(options?: OpenOptions): Promise<Store> {
  return new Store(openSession(options));
}

import type { Card } from "./operations/briefs/cards.js";
import type { PageName } from "./operations/briefs/page.js";
import type { Refreshed } from "./operations/briefs/page-refresh.js";
import type { PagePath, PageStatus, Shown } from "./operations/briefs/page-status.js";
import type { Sitting } from "./operations/briefs/sitting.js";
import type { AgentStatus, Connection, ConnectOptions } from "./operations/connect/connect.js";
import type { Filter } from "./operations/core/filter.js";
import type { Memory } from "./operations/core/present.js";
import { finishPull } from "./operations/core/send-queues.js";
import { type OpenOptions, openSession, type Session } from "./operations/core/session.js";
import type { AsOf } from "./operations/core/view.js";
import type * as exported from "./operations/export/lines.js";
import type { ExportedPages, PageOptions } from "./operations/export/pages.js";
import type { HabitRequest } from "./operations/habits/habit-request.js";
import type { Habit, HabitReading } from "./operations/habits/habits.js";
import type { ReadingOptions, Recorded } from "./operations/habits/record-reading.js";
import type { HookEvent } from "./operations/hooks/context.js";
import type { Answer } from "./operations/intake/ask.js";
import type { Imported, ImportOptions } from "./operations/intake/import.js";
import type { Synced, SyncOptions } from "./operations/intake/sync.js";
import type { AboutOptions } from "./operations/memories/about.js";
import type * as add from "./operations/memories/add.js";
import type { Added } from "./operations/memories/added.js";
import type { Edit, EditOptions } from "./operations/memories/edit.js";
import type { Chapter } from "./operations/memories/history.js";
import type { Hit } from "./operations/memories/hits.js";
import type { Kept } from "./operations/memories/keep.js";
import type * as list from "./operations/memories/list.js";
import type * as search from "./operations/memories/search.js";
import type { CuedHit } from "./operations/memories/whole-hits.js";
import { finishPurge } from "./operations/purge/finish.js";
import type { Purged, PurgeOptions } from "./operations/purge/purge.js";
import type { Reported, ReportOptions } from "./operations/report/report.js";
import type { Consolidated } from "./operations/rewrites/consolidate.js";
import type { SetUp, SetupOptions } from "./operations/setup/setup.js";
import type { Checked } from "./operations/sharing/check.js";
import type { CommitOptions } from "./operations/sharing/commit.js";
import type { Diff, DiffOptions } from "./operations/sharing/diff.js";
import type { ExchangeOptions } from "./operations/sharing/exchange.js";
import type { Proposed } from "./operations/sharing/propose.js";
import type { Pulled } from "./operations/sharing/pull.js";
import type { Pushed, PushOptions } from "./operations/sharing/push.js";
import type { Remote, RemoteOptions } from "./operations/sharing/remote.js";
import type * as init from "./operations/stores/init.js";
import type * as projects from "./operations/stores/projects.js";
import type * as reset from "./operations/stores/reset.js";
import type * as status from "./operations/stores/status.js";
import type { AutoSync } from "./operations/team/auto-sync.js";
import type { Cued, CueOptions } from "./operations/upkeep/cue.js";
import type { Review, ReviewOptions } from "./operations/upkeep/review.js";
import { lookAhead } from "./storage/digest/catalog.js";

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

  /** Which store that is. */
  get scope(): "project" | "global" {
    return this.#session.target.scope;
  }

  /** The time by the store's clock, which `LERIM_NOW` can set. */
  now(): number {
    return this.#session.environment.now();
  }

  /** Stops watching. The store can still be used, and then checks every file on each read. */
  async close(): Promise<void> {
    await Promise.all(this.#session.locations.map(({ watch }) => watch?.close()));
  }

  /** Stores a claim of at most two sentences, as written. */
  async remember(text: string, options?: add.RememberOptions): Promise<Added> {
    lookAhead(this.#session.target);
    return (await import("./operations/memories/add.js")).remember(this.#session, text, options);
  }

  /** Stores a memory of any length under a title. */
  async add(options: add.AddOptions): Promise<Added> {
    lookAhead(this.#session.target);
    return (await import("./operations/memories/add.js")).add(this.#session, options);
  }

  /** The live memories that match best. */
  async search(query: string, options?: search.SearchOptions): Promise<CuedHit[]> {
    return (await import("./operations/memories/search.js")).search(this.#session, query, options);
  }

  /** The live memories about these files or folders, narrowest first. */
  async about(paths: string | readonly string[], options?: AboutOptions): Promise<CuedHit[]> {
    return (await import("./operations/memories/about.js")).about(this.#session, paths, options);
  }

  /** Live decisions and learnings, newest first. */
  async list(options?: list.ListOptions): Promise<Memory[]> {
    return (await import("./operations/memories/list.js")).list(this.#session, options);
  }

  /** One memory, by its id, a unique prefix of that, or its file's name. */
  async show(id: string, options?: AsOf): Promise<Memory> {
    return (await import("./operations/memories/list.js")).show(this.#session, id, options);
  }

  /** Changes the text or labels of memories in place. Their ids and dates stay. */
  async edit(ids: string | readonly string[], options: EditOptions): Promise<Memory[]> {
    return this.editEach([ids].flat().map((id) => ({ ...options, id })));
  }

  /** Makes several different edits in one commit. */
  async editEach(edits: readonly Edit[]): Promise<Memory[]> {
    return (await import("./operations/memories/edit.js")).edit(this.#session, edits);
  }

  /** Says that memories are still true: a pair is no longer in doubt, and a stale one rests on today's code. */
  async keep(ids: string | readonly string[]): Promise<Kept> {
    return (await import("./operations/memories/keep.js")).keep(this.#session, [ids].flat());
  }

  /** What needs a decision, with the ways to settle each item. */
  async review(options?: ReviewOptions): Promise<Review> {
    lookAhead(this.#session.target);
    return (await import("./operations/upkeep/review.js")).review(this.#session, options);
  }

  /** Has the user's model fill in the cues that memories lack. */
  async cue(options?: CueOptions): Promise<Cued> {
    return (await import("./operations/upkeep/cue.js")).cue(this.#session, options);
  }

  /** Retracts several memories in one commit a store, or none of them. */
  async forgetAll(ids: readonly string[], options: { why: string }): Promise<Memory[]> {
    lookAhead(this.#session.target);
    return (await import("./operations/memories/closing.js")).forget(this.#session, ids, options);
  }

  /** Retracts a memory or a reading, and records the evidence. */
  async forget(id: string, options: { why: string }): Promise<Memory> {
    return (await this.forgetAll([id], options))[0];
  }

  /** Erases records for good, from the files and from history. Refuses without `yes`. */
  async purge(ids: string | readonly string[], options?: PurgeOptions): Promise<Purged[]> {
    return (await import("./operations/purge/purge.js")).purge(this.#session, [ids].flat(), options);
  }

  /** Closes one memory in favour of another, and returns the closed one. */
  async supersede(oldId: string, newId: string, options?: { why?: string }): Promise<Memory> {
    lookAhead(this.#session.target);
    return (await import("./operations/memories/closing.js")).supersede(this.#session, oldId, newId, options);
  }

  /** Brings a closed memory's text back as a new memory. */
  async restore(id: string): Promise<Added> {
    return (await import("./operations/memories/closing.js")).restore(this.#session, id);
  }

  /** Finds the claims that a later one replaced, and with `apply` closes them. */
  async consolidate(options?: { apply?: boolean }): Promise<Consolidated> {
    lookAhead(this.#session.target);
    return (await import("./operations/rewrites/consolidate.js")).consolidate(this.#session, options);
  }

  /** A claim's whole chain, oldest first. */
  async history(id: string): Promise<Chapter[]> {
    return (await import("./operations/memories/history.js")).history(this.#session, id);
  }

  /** With a value, records a reading. With a name alone, gives its series. With neither, lists the habits. */
  async habit(request?: HabitRequest): Promise<Recorded | Habit[] | HabitReading[]> {
    return (await import("./operations/habits/habit-request.js")).habit(this.#session, request);
  }

  /** Adds a reading to a habit. A value given as text keeps its digits. */
  async recordReading(name: string, value: string | number, options?: ReadingOptions): Promise<Recorded> {
    return (await import("./operations/habits/record-reading.js")).recordReading(this.#session, name, value, options);
  }

  /** Each habit's live reading. */
  async habits(options?: AsOf): Promise<Habit[]> {
    return (await import("./operations/habits/habits.js")).habits(this.#session, options);
  }

  /** The series of one habit or, with no name, of all. */
  async readings(name?: string, options?: AsOf): Promise<HabitReading[]> {
    return (await import("./operations/habits/habits.js")).readings(this.#session, name, options);
  }

  /** The habits whose next reading is late. */
  async due(): Promise<Habit[]> {
    return (await import("./operations/habits/habits.js")).due(this.#session);
  }

  async cards(): Promise<Card[]> {
    return (await import("./operations/briefs/cards.js")).cards(this.#session);
  }

  /** The live memories whose cited code has changed or gone. */
  async stale(): Promise<Memory[]> {
    return (await import("./operations/memories/stale.js")).stale(this.#session);
  }

  /** At most three memories that clearly bear on a prompt, and none when none does. */
  async relevant(prompt: string): Promise<Hit[]> {
    return (await import("./operations/hooks/relevant.js")).relevant(this.#session, prompt);
  }

  /** What a hook would give an agent at this event, or null. */
  async context(event: HookEvent): Promise<string | null> {
    return (await import("./operations/hooks/context.js")).context(this.#session, event);
  }

  /** Commits queued writes, and gathers cards, brief, recent changes and what is due. */
  async sitting(options?: { budget?: number }): Promise<Sitting> {
    return (await import("./operations/briefs/sitting.js")).sitting(this.#session, options);
  }

  /** The brief as of now, in plain text. No page is saved. */
  async currentBrief(options?: { budget?: number }): Promise<string> {
    return (await import("./operations/briefs/sitting.js")).currentBrief(this.#session, options);
  }

  /** The working memory as of now, in plain text. No page is saved. */
  async currentWorkingMemory(): Promise<string> {
    return (await import("./operations/briefs/sitting.js")).currentWorkingMemory(this.#session);
  }

  async showPage(page: PageName): Promise<Shown> {
    return (await import("./operations/briefs/page-status.js")).showPage(this.#session, page);
  }

  async pageStatus(page: PageName): Promise<PageStatus> {
    return (await import("./operations/briefs/page-status.js")).pageStatus(this.#session, page);
  }

  async pagePath(page: PageName): Promise<PagePath> {
    return (await import("./operations/briefs/page-status.js")).pagePath(this.#session, page);
  }

  async refreshPage(page: PageName, options?: { force?: boolean; budget?: number }): Promise<Refreshed> {
    return (await import("./operations/briefs/page-refresh.js")).refreshPage(this.#session, page, options);
  }

  /** Imports a file or a folder. Importing it again brings only what changed. */
  async import(path: string | readonly string[], options?: ImportOptions): Promise<Imported> {
    return (await import("./operations/intake/import.js")).importMemories(this.#session, path, options);
  }

  /** Extracts memories from the new stretches of this project's agent transcripts. */
  async sync(options?: SyncOptions): Promise<Synced> {
    return (await import("./operations/intake/sync.js")).sync(this.#session, options);
  }

  /** The passages that best answer a question and, with a model named, an answer from them. */
  async ask(question: string, options?: AsOf & { limit?: number }): Promise<Answer> {
    return (await import("./operations/intake/ask.js")).ask(this.#session, question, options);
  }

  /** One store's live memories as lines for `import`. With `all`, every record that it has. */
  export(options?: Filter & { all?: false }): Promise<exported.ExportedMemory[]>;
  export(options?: Filter): Promise<exported.ExportedLine[]>;
  async export(options?: Filter): Promise<exported.ExportedLine[]> {
    return (await import("./operations/export/lines.js")).exportLines(this.#session, options);
  }

  /** What is true now, as one readable file or as path-scoped rule files. */
  async exportPages(options: PageOptions): Promise<ExportedPages> {
    return (await import("./operations/export/pages.js")).exportPages(this.#session, options);
  }

  /** Writes one store as a self-contained HTML page. */
  async report(options?: ReportOptions): Promise<Reported> {
    return (await import("./operations/report/report.js")).report(this.#session, options);
  }

  /** Joins the team's store, imports what the repository knows and connects the installed agents. */
  async setup(options?: SetupOptions): Promise<SetUp> {
    return (await import("./operations/setup/setup.js")).setup(this.#session, options);
  }

  async init(options?: init.InitOptions): Promise<init.Initialized> {
    return (await import("./operations/stores/init.js")).init(this.#session, options);
  }

  /** Names the store's remote, or with no options tells which it is. */
  async remote(options?: RemoteOptions): Promise<Remote> {
    return (await import("./operations/sharing/remote.js")).remote(this.#session, options);
  }

  /** Commits what was changed by hand. */
  async commit(options?: CommitOptions): Promise<Pick<Pushed, "committed">> {
    return (await import("./operations/sharing/commit.js")).commit(this.#session, options);
  }

  async push(options?: PushOptions): Promise<Pushed> {
    return (await import("./operations/sharing/push.js")).push(this.#session, options);
  }

  async pull(options?: ExchangeOptions): Promise<Pulled> {
    return (await import("./operations/sharing/pull.js")).pull(this.#session, options);
  }

  /** Puts unpushed work on a branch, pushes that, and stays on it. */
  async propose(name: string, options?: PushOptions): Promise<Proposed> {
    return (await import("./operations/sharing/propose.js")).propose(this.#session, name, options);
  }

  /** Returns to the main branch whether or not the proposal was merged. */
  async endProposal(): Promise<Pulled> {
    return (await import("./operations/sharing/propose.js")).endProposal(this.#session);
  }

  /** The changes to memory in a range of commits. Default: all that is not shared yet. */
  async diff(range?: string, options?: DiffOptions): Promise<Diff> {
    return (await import("./operations/sharing/diff.js")).diff(this.#session, range, options);
  }

  async check(): Promise<Checked> {
    lookAhead(this.#session.target);
    return (await import("./operations/sharing/check.js")).check(this.#session);
  }

  /** Turns automatic sync on or off on this machine, or with no action tells how it stands. */
  async autoSync(action?: string): Promise<AutoSync> {
    return (await import("./operations/team/auto-sync.js")).autoSync(this.#session, action);
  }

  async status(): Promise<status.Status> {
    return (await import("./operations/stores/status.js")).status(this.#session);
  }

  /** Deletes every memory for good. Refuses without `yes`. */
  async reset(options?: reset.ResetOptions): Promise<reset.StoreReset[]> {
    return (await import("./operations/stores/reset.js")).reset(this.#session, options);
  }

  /** The agents that lerim knows, and whether each is installed and connected. */
  async agents(): Promise<AgentStatus[]> {
    return (await import("./operations/connect/connect.js")).listAgents(this.#session);
  }

  /** Registers lerim's hooks and MCP server in an agent's settings. */
  async connect(agent: string, options?: ConnectOptions): Promise<Connection> {
    return (await import("./operations/connect/connect.js")).connect(this.#session, agent, options);
  }

  /** Removes what `connect` added. */
  async disconnect(agent: string, options?: ConnectOptions): Promise<Connection> {
    return (await import("./operations/connect/connect.js")).disconnect(this.#session, agent, options);
  }

  async projects(): Promise<projects.Project[]> {
    return (await import("./operations/stores/projects.js")).listProjects(this.#session);
  }

  async addProject(options?: { path?: string; name?: string }): Promise<projects.Project> {
    return (await import("./operations/stores/projects.js")).addProject(this.#session, options);
  }

  async removeProject(name: string): Promise<projects.Project> {
    return (await import("./operations/stores/projects.js")).removeProject(this.#session, name);
  }
}

/** Finds the stores that serve a folder. It creates nothing: the first write does. */
export async function openStore(options?: OpenOptions): Promise<Store> {
  const session = openSession(options);
  for (const location of session.locations) {
    await finishPull(location);
    await finishPurge(location);
    if (options?.watch) location.watch = new (await import("./storage/digest/watch.js")).StoreWatch(location);
  }
  return new Store(session);
}

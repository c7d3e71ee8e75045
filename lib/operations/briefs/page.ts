import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { WORKING_MEMORY_HOURS } from "../../model/defaults.js";
import { usageError } from "../../model/error.js";
import { markdownText } from "../../model/text/inert-text.js";
import { readText, statOf } from "../../storage/files.js";
import { readProjectList } from "../../storage/location/project-list.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import type { PageLines } from "./brief.js";

export type PageName = "working-memory" | "context-brief";

interface PageKind {
  file: string;
  title: string;
  /** A page with a window goes stale by itself. */
  windowHours?: number;
  locations(session: Session): Session["locations"];
  build(session: Session, snapshots: Snapshot[], budget: number): Promise<PageLines>;
}

export const HOUR = 3_600_000;

const PAGES: Record<PageName, PageKind> = {
  "working-memory": {
    file: "WORKING_MEMORY",
    title: "Working memory",
    windowHours: WORKING_MEMORY_HOURS,
    locations: ({ target }) => [target],
    build: async (session, [snapshot]) => (await import("./recent.js")).recent(session, snapshot, markdownText),
  },
  "context-brief": {
    file: "CONTEXT_BRIEF",
    title: "Context brief",
    locations: ({ target, globalLocation }) => [...new Set([target, globalLocation])],
    build: async (session, snapshots, budget) =>
      (await import("./brief.js")).brief(session, snapshots, markdownText, { budget }),
  },
};

/** Its keys, and those of a status and a refresh, are snake_case for compatibility with the earlier Lerim. */
export interface Place {
  project: string;
  project_id: string;
  current_file: string;
}

export interface Manifest {
  project_id: string;
  store: string;
  generated_at: string;
  run_folder: string;
  budget: number;
  included_record_ids: string[];
  /** Those of them that the page gives as true. */
  live_record_ids?: string[];
}

/** One page of one worktree. */
export class Page {
  readonly kind: PageKind;
  readonly repoPath: string;
  readonly place: Place;
  /** The store whose workspace holds the page. */
  readonly root: string;
  /** Relative to `root`. */
  readonly folder: string;
  readonly #session: Session;

  /** Without `root`, the page is the project store's copy if there is one, and else the global store's. */
  constructor(session: Session, name: PageName, root?: string) {
    if (!Object.hasOwn(PAGES, name)) throw usageError(`The pages are ${Object.keys(PAGES).join(" and ")}.`);
    this.#session = session;
    this.kind = PAGES[name];
    this.repoPath = session.target.scope === "project" ? session.worktree : session.globalLocation.root;
    const id = `proj_${createHash("sha1").update(this.repoPath).digest("hex").slice(0, 12)}`;
    const listed = [...readProjectList(session.environment)].find(([, path]) => path === this.repoPath)?.[0];
    this.folder = `workspace/current/${id}`;
    const ownCopy = statOf(join(session.target.root, this.folder, `${this.kind.file}.md`));
    this.root = root ?? (ownCopy ? session.target : session.globalLocation).root;
    const project = session.target.scope === "global" ? "global" : (listed ?? basename(this.repoPath));
    this.place = { project, project_id: id, current_file: this.path("md") };
  }

  path(extension: string): string {
    return join(this.root, this.folder, `${this.kind.file}.${extension}`);
  }

  manifest(): Manifest | null {
    try {
      const manifest = JSON.parse(readText(this.path("manifest.json")) ?? "");
      return Array.isArray(manifest.included_record_ids) && !Number.isNaN(Date.parse(manifest.generated_at))
        ? manifest
        : null;
    } catch {
      return null;
    }
  }

  view(): Promise<Snapshot[]> {
    const { target, globalLocation } = this.#session;
    // Personal memories are never copied into a project's folder, where resetting their store would not reach them.
    const locations = this.root === globalLocation.root ? this.kind.locations(this.#session) : [target];
    return view({ ...this.#session, locations });
  }

  /** Compares contents, not dates: a pull brings old records, and a hand edit has no date. */
  changedRecords(versions: string): number {
    const before = readText(this.path("versions")) ?? "";
    if (before === versions) return 0;
    const [was, is] = [new Set(before.split("\n")), new Set(versions.split("\n"))];
    const differing = [...[...was].filter((line) => !is.has(line)), ...[...is].filter((line) => !was.has(line))];
    return new Set(differing.filter(Boolean).map((line) => line.split(" ")[0])).size;
  }
}

export function versionsOf(snapshots: readonly Snapshot[]): string {
  return snapshots.flatMap((snapshot) => snapshot.versions()).join("\n");
}

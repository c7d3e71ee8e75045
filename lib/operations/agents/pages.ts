import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { markdownText } from "../../model/inert-text.js";
import { DEFAULT_BRIEF_BYTES, WORKING_MEMORY_HOURS } from "../../model/records.js";
import { iso, spanInWords } from "../../model/time.js";
import { readText, statOf } from "../../storage/files.js";
import { pruneRuns, saveFiles } from "../../storage/page-files.js";
import { readProjectList } from "../../storage/project-list.js";
import type { Snapshot } from "../../storage/snapshot.js";
import type { Session } from "../session.js";
import { view } from "../view.js";
import type { Digest } from "./brief.js";

export type PageName = "working-memory" | "context-brief";

interface PageKind {
  file: string;
  title: string;
  /** A page with a window goes stale by itself. */
  windowHours?: number;
  sites(session: Session): Session["sites"];
  build(session: Session, snapshots: Snapshot[], budget: number): Promise<Digest>;
}

const HOUR = 3_600_000;

const PAGES: Record<PageName, PageKind> = {
  "working-memory": {
    file: "WORKING_MEMORY",
    title: "Working memory",
    windowHours: WORKING_MEMORY_HOURS,
    sites: ({ target }) => [target],
    build: async (session, [snapshot]) => (await import("./recent.js")).recent(session, snapshot, markdownText),
  },
  "context-brief": {
    file: "CONTEXT_BRIEF",
    title: "Context brief",
    sites: ({ target, globalSite }) => [...new Set([target, globalSite])],
    build: async (session, snapshots, budget) =>
      (await import("./brief.js")).brief(session, snapshots, markdownText, budget),
  },
};

// The keys below are those of the earlier Lerim's pages.

interface Place {
  project: string;
  project_id: string;
  current_file: string;
}

export interface PagePath extends Place {
  exists: boolean;
}

export interface PageStatus extends Place {
  availability: "missing" | "error" | "stale" | "available";
  repo_path: string;
  generated_at: string | null;
  age_seconds: number | null;
  age: string | null;
  records_included: number;
  records_changed_since_generation: number;
  records_missing_since_generation: number;
  current_manifest: string;
  latest_run_folder: string | null;
  suggested_action: string;
  window_started_at?: string | null;
  window_hours?: number;
}

export interface Refreshed extends Place {
  status: "generated" | "skipped";
  skip_reason: string | null;
  generated_at: string;
  run_folder: string;
  current_manifest: string;
  records_included: number;
  included_record_ids: string[];
  records_changed_since_previous: number;
}

interface Manifest {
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
class Page {
  readonly kind: PageKind;
  readonly repoPath: string;
  readonly place: Place;
  /** Relative to the global store. */
  readonly folder: string;
  readonly #session: Session;

  constructor(session: Session, name: PageName) {
    if (!Object.hasOwn(PAGES, name)) throw usageError(`The pages are ${Object.keys(PAGES).join(" and ")}.`);
    this.#session = session;
    this.kind = PAGES[name];
    this.repoPath = session.target.scope === "project" ? session.worktree : session.globalSite.root;
    const id = `proj_${createHash("sha1").update(this.repoPath).digest("hex").slice(0, 12)}`;
    const listed = [...readProjectList(session.environment)].find(([, path]) => path === this.repoPath)?.[0];
    this.folder = `workspace/current/${id}`;
    const project = session.target.scope === "global" ? "global" : (listed ?? basename(this.repoPath));
    this.place = { project, project_id: id, current_file: this.path("md") };
  }

  path(extension: string): string {
    return join(this.#session.globalSite.root, this.folder, `${this.kind.file}.${extension}`);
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
    return view({ ...this.#session, sites: this.kind.sites(this.#session) });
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

function versionsOf(snapshots: readonly Snapshot[]): string {
  return snapshots.flatMap((snapshot) => snapshot.versions()).join("\n");
}

function statusOf(session: Session, name: PageName, page: Page, snapshots: readonly Snapshot[]): PageStatus {
  const { windowHours } = page.kind;
  const exists = statOf(page.place.current_file) !== undefined;
  const manifest = exists ? page.manifest() : null;
  const generated = manifest ? Date.parse(manifest.generated_at) : null;
  const age = generated === null ? null : session.environment.now() - generated;
  const changed = page.changedRecords(versionsOf(snapshots));
  const expired = age !== null && windowHours !== undefined && (age > windowHours * HOUR || age < 0);
  const availability = !exists ? "missing" : !manifest ? "error" : changed || expired ? "stale" : "available";
  const included = manifest?.included_record_ids ?? [];
  return {
    availability,
    ...page.place,
    repo_path: page.repoPath,
    generated_at: manifest?.generated_at ?? null,
    age_seconds: age === null ? null : Math.max(0, Math.floor(age / 1000)),
    age: age === null ? null : age < 60_000 ? "just now" : `${spanInWords(age)} ago`,
    ...(windowHours && {
      window_started_at: generated === null ? null : iso(generated - windowHours * HOUR),
      window_hours: windowHours,
    }),
    records_included: included.length,
    records_changed_since_generation: changed,
    records_missing_since_generation: included.filter((id) => !snapshots.some((snapshot) => snapshot.get(id))).length,
    current_manifest: page.path("manifest.json"),
    latest_run_folder: manifest?.run_folder ?? null,
    suggested_action: availability === "available" ? "None: the page is current." : `Run \`lerim ${name} refresh\`.`,
  };
}

export function pagePath(session: Session, name: PageName): PagePath {
  const { place } = new Page(session, name);
  return { ...place, exists: statOf(place.current_file) !== undefined };
}

export async function pageStatus(session: Session, name: PageName): Promise<PageStatus> {
  const page = new Page(session, name);
  return statusOf(session, name, page, await page.view());
}

export interface Shown extends PageStatus {
  text: string;
  /** The ids on the page that have been closed or deleted since it was made. */
  no_longer_true: string[];
}

/** The page as it was last generated, with its status as of now. It never refreshes. */
export async function showPage(session: Session, name: PageName): Promise<Shown> {
  const page = new Page(session, name);
  const text = readText(page.place.current_file);
  if (text === null)
    throw new LerimError("no-page", `There is no ${name} page for ${page.place.project} yet.`, {
      hint: `Run \`lerim ${name} refresh\`.`,
    });
  const snapshots = await page.view();
  const isLive = (id: string): boolean => snapshots.some((snapshot) => snapshot.get(id)?.live);
  return {
    ...statusOf(session, name, page, snapshots),
    no_longer_true: page.manifest()?.live_record_ids?.filter((id) => !isLive(id)) ?? [],
    text,
  };
}

/** Generates the page, unless it is still fresh. */
export async function refreshPage(
  session: Session,
  name: PageName,
  options: { force?: boolean; budget?: number } = {},
): Promise<Refreshed> {
  const page = new Page(session, name);
  const snapshots = await page.view();
  const before = statusOf(session, name, page, snapshots);
  const { force, budget = DEFAULT_BRIEF_BYTES } = options;
  const previous = page.manifest();
  const fresh = !force && before.availability === "available" && previous?.budget === budget;
  const { generated_at, run_folder, included_record_ids } = fresh
    ? previous
    : await generate(session, name, page, snapshots, budget);
  return {
    status: fresh ? "skipped" : "generated",
    skip_reason: fresh ? "no_records_changed_since_previous_generation" : null,
    ...page.place,
    generated_at,
    run_folder,
    current_manifest: before.current_manifest,
    records_included: included_record_ids.length,
    included_record_ids,
    records_changed_since_previous: before.records_changed_since_generation,
  };
}

async function generate(
  session: Session,
  name: PageName,
  page: Page,
  snapshots: Snapshot[],
  budget: number,
): Promise<Manifest> {
  const { file, title } = page.kind;
  const { root } = session.globalSite;
  const now = session.environment.now();
  const { lines, ids } = await page.kind.build(session, snapshots, budget);
  const stamp = iso(now)
    .replace(/[-:]|\..*/g, "")
    .replace("T", "-");
  const run = `workspace/${iso(now).slice(0, 10).replaceAll("-", "/")}/${name}/${name}-${stamp}-${Math.random().toString(16).slice(2, 8)}`;
  const manifest: Manifest = {
    project_id: page.place.project_id,
    store: session.target.root,
    generated_at: iso(now),
    run_folder: join(root, run),
    budget,
    included_record_ids: ids,
    live_record_ids: ids.filter((id) => snapshots.some((snapshot) => snapshot.get(id)?.live)),
  };
  const files = {
    [`${file}.md`]: `${[`# ${title}: ${markdownText(page.place.project)}`, "", ...(lines.length ? lines : ["No memories yet."])].join("\n")}\n`,
    [`${file}.manifest.json`]: `${JSON.stringify(manifest, null, 2)}\n`,
  };
  saveFiles(root, run, files);
  saveFiles(root, page.folder, { ...files, [`${file}.versions`]: versionsOf(snapshots) });
  pruneRuns(root, name, page.place.project_id, now);
  return manifest;
}

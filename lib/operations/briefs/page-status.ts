import { LerimError } from "../../model/error.js";
import { type Hint, hint, hintText, suggest } from "../../model/hint.js";
import { iso, spanInWords } from "../../model/time/time.js";
import { readText, statOf } from "../../storage/files.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Session } from "../core/session.js";
import { inSessionStore } from "../core/session.js";
import { withOwnCommands } from "./footer.js";
import { HOUR, Page, type PageName, type Place, versionsOf } from "./page.js";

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

/** How to refresh this very page from where the caller stands. */
function refreshAdvice(session: Session, name: PageName): Hint {
  return hint`Run ${inSessionStore(session, suggest(`${name} refresh`))}.`;
}

export function statusOf(session: Session, name: PageName, page: Page, snapshots: readonly Snapshot[]): PageStatus {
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
    suggested_action:
      availability === "available" ? "None: the page is current." : hintText(refreshAdvice(session, name)),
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
      hint: refreshAdvice(session, name),
    });
  const snapshots = await page.view();
  const isLive = (id: string): boolean => snapshots.some((snapshot) => snapshot.get(id)?.live);
  return {
    ...statusOf(session, name, page, snapshots),
    no_longer_true: page.manifest()?.live_record_ids?.filter((id) => !isLive(id)) ?? [],
    text: withOwnCommands(session, text),
  };
}

import { join } from "node:path";
import { DEFAULT_BRIEF_BYTES } from "../../model/defaults.js";
import { markdownText } from "../../model/text/inert-text.js";
import { iso } from "../../model/time/time.js";
import { remove } from "../../storage/files.js";
import { storeExists } from "../../storage/location/store-location.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { pruneRuns, saveFiles, takesPages } from "../../storage/workspace/page-files.js";
import type { Session } from "../core/session.js";
import { type Manifest, Page, type PageName, type Place, versionsOf } from "./page.js";
import { statusOf } from "./page-status.js";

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

/** Generates the page, unless it is still fresh. */
export async function refreshPage(
  session: Session,
  name: PageName,
  options: { force?: boolean; budget?: number } = {},
): Promise<Refreshed> {
  const saved = new Page(session, name);
  const { target, globalLocation, environment } = session;
  const sandboxed = target.scope === "project" && storeExists(target) && !takesPages(globalLocation.root);
  const page = new Page(session, name, (sandboxed ? target : globalLocation).root);
  if (sandboxed)
    environment.note(
      `${globalLocation.root} cannot be written, so the page is in the project's store, without personal memories.`,
    );
  const snapshots = await page.view();
  const before = statusOf(session, name, page, snapshots);
  const { force, budget = DEFAULT_BRIEF_BYTES } = options;
  const previous = page.manifest();
  const fresh = !force && before.availability === "available" && previous?.budget === budget;
  const { generated_at, run_folder, included_record_ids } = fresh
    ? previous
    : await generate(session, name, page, snapshots, budget);
  // The project's copy would hide this one.
  if (!sandboxed && saved.root !== page.root)
    for (const extension of ["md", "manifest.json", "versions"]) remove(saved.path(extension));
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
  const { root } = page;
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

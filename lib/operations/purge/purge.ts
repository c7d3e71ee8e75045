import { join } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint, hintText, shellWord, suggest } from "../../model/hint.js";
import { addTo } from "../../model/lists.js";
import { maskedPath } from "../../model/record/masked-text.js";
import { counted, oneLine } from "../../model/text/plain-text.js";
import { namesIn } from "../../storage/files.js";
import { readSetting } from "../../storage/git/config.js";
import { remoteNames } from "../../storage/git/repository.js";
import { historyGit } from "../../storage/git/run.js";
import { STORE_FOLDER } from "../../storage/location/locate.js";
import { type Scope, storeExists } from "../../storage/location/store-location.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { exclusively } from "../../storage/write/lock.js";
import { masked } from "../core/present.js";
import { resolve } from "../core/resolve.js";
import { inSessionStore, type Session } from "../core/session.js";
import { view } from "../core/view.js";
import { withRepository } from "../core/write.js";
import { STEPS, SURVEYED, startPurge } from "./apply.js";
import { type Plan, type PurgedRecord, planPurge } from "./plan.js";
import { findIn, type Survey, survey } from "./survey.js";

export interface PurgeOptions {
  /** Without it nothing is erased, and the error says what would be. */
  yes?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** What a purge did in one store. */
export interface Purged {
  path: string;
  scope: Scope;
  records: PurgedRecord[];
  /** How many files changed or went, and how many commits were rewritten. */
  files: number;
  commits: number;
  /** The files that stay, although they repeat some of the text. */
  mentions: string[];
  /** Where the text may still be, and what to do there. */
  unreached: string[];
}

/** Erases records for good, with their copies, from the files and the history of whichever store holds each. */
export async function purge(
  session: Session,
  references: readonly string[],
  { yes, onProgress }: PurgeOptions = {},
): Promise<Purged[]> {
  if (!references.length) throw usageError("Name what to purge.", "Give an id, or the path of a file in the store.");
  if (yes === true) onProgress?.(0, STEPS);
  const plans: [Survey, Plan][] = [];
  for (const [store, ids] of await idsByStore(await view(session), references)) {
    const others = session.locations.filter((location) => location !== store.snapshot.location).map(({ root }) => root);
    plans.push([store, planPurge(store, ids, await userOf(store), others)]);
  }
  if (yes !== true) {
    const lines = plans.flatMap(([store, plan]) => preview(session, store, plan));
    throw usageError(masked(`This would erase for good:\n${lines.join("\n")}`), hint`Add ${flag("yes")} to do it.`);
  }
  const results: Purged[] = [];
  for (const [store, plan] of plans) {
    const { location } = store.snapshot;
    const job = { markers: plan.markers, made: plan.made };
    onProgress?.(SURVEYED, STEPS);
    if (store.layout === "tracked")
      await exclusively(location.root, () => startPurge(location, null, job, { past: store.past, onProgress }));
    else
      await withRepository(location, (repository) =>
        startPurge(location, repository, job, { past: store.past, onProgress }),
      );
    results.push({
      path: location.root,
      scope: location.scope,
      records: plan.records,
      files: plan.files.length,
      commits: store.layout === "own" ? plan.commits : 0,
      mentions: plan.mentions.map((path) => masked(path)),
      unreached: unreached(session, store, plan),
    });
  }
  return results;
}

/** What stands today is looked for first, and then what only history holds. */
async function idsByStore(
  snapshots: readonly Snapshot[],
  references: readonly string[],
): Promise<Map<Survey, string[]>> {
  const surveys = new Map<Snapshot, Survey>();
  const surveyOf = async (snapshot: Snapshot): Promise<Survey> => {
    if (!surveys.has(snapshot)) surveys.set(snapshot, await survey(snapshot));
    return surveys.get(snapshot) as Survey;
  };
  const find = async (reference: string): Promise<[Survey, string]> => {
    try {
      const { snapshot, id } = resolve(snapshots, reference);
      return [await surveyOf(snapshot), id];
    } catch (error) {
      if (!(error instanceof LerimError) || !["unknown-memory", "purged"].includes(error.code)) throw error;
      for (const snapshot of snapshots.filter(({ location }) => storeExists(location))) {
        const store = await surveyOf(snapshot);
        const id =
          findIn(store, reference) ??
          [...snapshot.timeline.purges.keys()].find((id) => id.startsWith(reference.trim().toLowerCase()));
        if (id) return [store, id];
      }
      throw error;
    }
  };
  const found = new Map<Survey, string[]>();
  for (const reference of references) addTo(found, ...(await find(reference)));
  return found;
}

async function userOf({ repository, snapshot: { location } }: Survey): Promise<string> {
  if (repository) return repository.author.name;
  const name =
    location.environment.variables.GIT_AUTHOR_NAME || (await readSetting(historyGit(location).git, "user.name"));
  return name || "lerim";
}

/** A file may be named after a credential in any title that it has had. */
function shownPath({ versions }: Plan, path: string): string {
  const titles = [...versions.values()].flat().map(({ record }) => (record?.type === "memory" ? record.title : ""));
  return maskedPath(path, [...new Set(titles)].join("\n"));
}

function preview(session: Session, store: Survey, plan: Plan): string[] {
  const records = plan.records.map(({ id, type, copy }) => {
    const { record, version } = plan.versions.get(id)?.at(-1) ?? {};
    const name = record?.type === "memory" ? masked(record.title) : (version?.path ?? "already purged");
    return `- ${id}  ${copy ? `${type} that repeats it` : type}: ${oneLine(name, 100)}`;
  });
  const commits = store.layout === "own" ? ` and rewrite ${counted(plan.commits, "commit")}` : "";
  return [
    ...records,
    `In ${store.snapshot.location.root} it would change or delete ${counted(plan.files.length, "file")}${commits}, and clear caches and pages.`,
    ...plan.files.map((path) => `- ${shownPath(plan, path)}`),
    ...plan.mentions.map((path) => `${path} repeats some of the text and would stay. Name it too to erase it.`),
    ...unreached(session, store, plan),
  ];
}

function unreached(session: Session, { layout, repository }: Survey, plan: Plan): string[] {
  const lines: string[] = [];
  if (layout === "tracked") {
    const wholeFiles = [...plan.versions.values()].flat().filter(({ text }) => text);
    const own = [...new Set(wholeFiles.map(({ version }) => version.path))];
    const removal = own.map((path) => ` --path ${shellWord(`${STORE_FOLDER}/${shownPath(plan, path)}`)}`).join("");
    lines.push(
      "Commit the cleaned files and the marker: git add .lerim",
      `The project's history keeps the text, and lerim never rewrites that. To erase it there, list the text in a FILE, run \`git filter-repo --replace-text FILE --replace-message FILE${removal && ` --invert-paths${removal}`}\`, and force-push.`,
    );
  } else if (repository && remoteNames(repository).length) {
    const [push, pull] = ["push", "pull"].map((name) => inSessionStore(session, suggest(name)));
    lines.push(
      hintText(
        hint`The remote keeps the text until ${push} replaces its history; a protected branch must allow a force-push for that. Other clones keep it until they run ${pull}.`,
      ),
      "A host keeps old commits in its caches, forks and pull-request refs: ask its support to remove them.",
    );
  }
  if (repository && namesIn(join(repository.commonDir, "worktrees")).length)
    lines.push("The store's other git worktrees keep the text: `git worktree remove` each, then purge again.");
  return [
    ...lines,
    "Agents' transcripts, imported files, exports and backups are untouched: delete it there yourself. If it was a credential, revoke it.",
  ];
}

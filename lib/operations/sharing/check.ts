import { join, relative } from "node:path";
import { LerimError } from "../../model/error.js";
import { commandLine, flag, hint, suggest } from "../../model/hint.js";
import { addTo } from "../../model/lists.js";
import { MAX_FILE_BYTES } from "../../model/record/limits.js";
import { maskedPath } from "../../model/record/masked-text.js";
import { shortId } from "../../model/record/names.js";
import { staleReasons } from "../../model/record/stale-reasons.js";
import { oneLine } from "../../model/text/plain-text.js";
import { ROW } from "../../storage/digest/segment.js";
import { namesIn, readText, statOf } from "../../storage/files.js";
import { historyGit } from "../../storage/git/run.js";
import { findCheckout } from "../../storage/location/locate.js";
import { sparseError } from "../../storage/location/settle.js";
import { storeExists } from "../../storage/location/store-location.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import { type Entry, isMemory } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { masked, present, shownText } from "../core/present.js";
import type { Session } from "../core/session.js";
import { inSessionStore } from "../core/session.js";
import { staleIn } from "../memories/stale.js";
import { isCertain, rewritesIn } from "../rewrites/pairs.js";
import { expiryFindings } from "./check-expiry.js";
import { fencedConflicts } from "./check-fences.js";
import { checkFiles } from "./check-files.js";
import type { Finding } from "./finding.js";

export interface Checked {
  ok: boolean;
  path: string;
  errors: Finding[];
  warnings: Finding[];
}

/** The gate for CI. It changes nothing. */
export async function check(session: Session): Promise<Checked> {
  const { target: location, environment, worktree } = session;
  const sparse = await sparseError(location);
  if (sparse) throw sparse;
  if (!storeExists(location) && ["lerim.json", "memory"].every((name) => statOf(join(worktree, name)))) {
    // Passing here would wave every pull request through.
    throw new LerimError(
      "misplaced-store",
      `${worktree} holds a store's files, but a store's folder is named .lerim.`,
      {
        hint: hint`Clone or check it out into a folder of that name, and run this from the folder above with ${flag("project", ".")}`,
      },
    );
  }
  if (!statOf(location.root)) environment.note(`There is no store at ${location.root}, so there is nothing to check.`);
  const snapshot = await currentSnapshot(location);
  const top = (historyGit(location).prefix && findCheckout(location.root)?.root) || location.root;
  const folder = relative(top, location.root).replaceAll("\\", "/");
  const ofFiles = await checkFiles(snapshot);
  const leaking = new Set(ofFiles.map(({ path }) => path));
  const findings = [
    ...unreadable(snapshot),
    ...(await fencedConflicts(snapshot)),
    ...ofFiles,
    ...contests(session, snapshot),
    ...brokenLinks(snapshot),
    ...expiryFindings(snapshot),
    ...likelyRewrites(session, snapshot),
  ].map((finding) => ({
    ...finding,
    // There can be thousands of rewrites, and their files have just been searched for credentials.
    path: shownPath(folder, location.root, finding.path, finding.code === "rewrite" && !leaking.has(finding.path)),
    message: masked(finding.message),
  }));
  const errors = findings.filter(({ level }) => level === "error");
  return {
    ok: !errors.length,
    path: location.root,
    errors,
    warnings: [...findings.filter(({ level }) => level === "warning"), ...(await staleClaims(session, snapshot))],
  };
}

/** A path in the store, from the top of its repository, where the store is in `folder`. */
function shownPath(folder: string, root: string, path: string, isClean: boolean): string {
  const shown = folder ? `${folder}/${path}` : path;
  if (isClean) return shown;
  const stat = statOf(join(root, path));
  return maskedPath(shown, (stat && stat.size <= MAX_FILE_BYTES && readText(join(root, path))) || "");
}

function quoted(entry: Entry): string {
  return `${shortId(entry.id)} "${oneLine((isMemory(entry) ? shownText(entry) : present(entry)).title, 100)}"`;
}

function supersedeCommand(session: Session, old: Entry, kept: Entry): string {
  return commandLine(inSessionStore(session, suggest("supersede", [shortId(old.id), shortId(kept.id)])));
}

function keepCommand(session: Session, ...memories: { id: string }[]): string {
  return commandLine(
    inSessionStore(
      session,
      suggest(
        "keep",
        memories.map(({ id }) => shortId(id)),
      ),
    ),
  );
}

/** Each is placed on the code that changed, where a pull request shows it, or else on the memory. */
async function staleClaims(session: Session, snapshot: Snapshot): Promise<Finding[]> {
  // A memory repository that is checked out alone has no code to be set against.
  if (namesIn(session.worktree).every((name) => name === ".lerim")) return [];
  return (await staleIn(session, snapshot)).map((memory) => {
    const reasons = staleReasons(memory);
    const place = reasons.find(({ file }) => file);
    const why = oneLine(reasons.map(({ text }) => text).join("; "), 500);
    return {
      level: "warning",
      code: "stale",
      path: masked(place?.file ?? null) ?? masked(relative(session.worktree, memory.path).replaceAll("\\", "/")),
      line: place?.line ?? 1,
      message: `${shortId(memory.id)} "${oneLine(memory.title, 100)}" is in question: ${why}. If it still holds: ${keepCommand(session, memory)}`,
    };
  });
}

function unreadable(snapshot: Snapshot): Finding[] {
  return snapshot.problems().map(({ path, line, code, message }) => ({
    level: "error",
    code: code === "conflict" ? code : "unreadable",
    path,
    line,
    message,
  }));
}

function contests(session: Session, snapshot: Snapshot): Finding[] {
  const contested = snapshot.timeline.contests();
  return [...contested.keys()].sort().flatMap((id) => {
    const rivalId = contested.field(id).find((other) => other !== id) as string;
    const [entry, rival] = [snapshot.get(id), snapshot.get(rivalId)];
    if (!entry || !rival) return [];
    const message = `${quoted(entry)} is contested by ${quoted(rival)}. To keep this one: ${supersedeCommand(session, rival, entry)}`;
    return [{ level: "error", code: "contested", path: entry.path, line: 1, message }];
  });
}

function brokenLinks(snapshot: Snapshot): Finding[] {
  const links = snapshot
    .linking()
    .flatMap(({ path, link }) =>
      [...(link.supersedes ?? []), link.restores, link.closes, link.by].map((id) => ({ path, id })),
    );
  const findings = links
    .filter(({ id }) => id && !snapshot.get(id) && !snapshot.timeline.purges.has(id))
    .map(
      ({ path, id }): Finding => ({
        level: "warning",
        code: "dangling",
        path,
        line: 1,
        message: `It names ${id}, which no memory has.`,
      }),
    );
  const files = new Map<string, string[]>();
  const rows = snapshot.rows(ROW.memory);
  if (rows.length > snapshot.memories().length) for (const { id, path, live } of rows) if (live) addTo(files, id, path);
  for (const [id, [first, ...others]] of files) {
    for (const path of others)
      findings.push({
        level: "warning",
        code: "shared-id",
        path,
        line: 1,
        message: `It has the id ${id} of ${first}, so the two are one memory.`,
      });
  }
  return findings.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function likelyRewrites(session: Session, snapshot: Snapshot): Finding[] {
  return rewritesIn(snapshot)
    .filter(({ older, newer }) => !snapshot.timeline.contests().areRivals(older.id, newer.id))
    .map((rewrite) => {
      const { older, newer } = rewrite;
      const message = `${quoted(newer)} ${isCertain(rewrite) ? "replaces" : "may replace"} ${quoted(older)}. To close that: ${supersedeCommand(session, older, newer)} If both are true: ${keepCommand(session, older, newer)}`;
      return { level: "warning", code: "rewrite", path: newer.path, line: newer.record.bodyLine, message };
    });
}

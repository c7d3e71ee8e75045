import fs from "node:fs";
import { join, relative } from "node:path";
import { isRecordPath } from "../../model/format/paths.js";
import { addTo } from "../../model/lists.js";
import { oneLine } from "../../model/plain-text.js";
import { MAX_FILE_BYTES, type MemoryRecord, shortId, type Tombstone } from "../../model/records.js";
import { ROW } from "../../storage/digest/segment.js";
import { filesBelow, namesIn, statOf } from "../../storage/files.js";
import { blobId } from "../../storage/git/blob-id.js";
import { readBlobs } from "../../storage/git/blobs.js";
import { readHistory } from "../../storage/git/history.js";
import { historyGit } from "../../storage/git/run.js";
import { conflictIn, credentialIn, isShared } from "../../storage/hand-edits.js";
import { findCheckout } from "../../storage/locate.js";
import type { Site } from "../../storage/site.js";
import { currentSnapshot, type Entry, type Snapshot } from "../../storage/snapshot.js";
import { isCertain, rewritesIn } from "../pairs.js";
import { masked, present } from "../present.js";
import type { Session } from "../session.js";

export interface Finding {
  level: "error" | "warning";
  code: "unreadable" | "conflict" | "credential" | "contested" | "dangling" | "shared-id" | "rewrite";
  /** Relative to the top of the repository that holds the store. */
  path: string;
  line: number;
  message: string;
}

export interface Checked {
  ok: boolean;
  path: string;
  errors: Finding[];
  warnings: Finding[];
}

/** The gate for CI. It changes nothing. */
export async function check({ target: site, environment }: Session): Promise<Checked> {
  if (!statOf(site.root)) environment.note(`There is no store at ${site.root}, so there is nothing to check.`);
  const snapshot = await currentSnapshot(site);
  const top = (historyGit(site).prefix && findCheckout(site.root)?.root) || site.root;
  const findings = [
    ...unreadable(snapshot),
    ...(await leaks(site)),
    ...contests(snapshot),
    ...brokenLinks(snapshot),
    ...likelyRewrites(snapshot),
  ].map((finding) => ({
    ...finding,
    path: masked(relative(top, join(site.root, finding.path)).replaceAll("\\", "/")),
    message: masked(finding.message),
  }));
  const errors = findings.filter(({ level }) => level === "error");
  return { ok: !errors.length, path: site.root, errors, warnings: findings.filter(({ level }) => level === "warning") };
}

function quoted(entry: Entry): string {
  return `${shortId(entry.id)} "${oneLine(present(entry).title, 100)}"`;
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

/** Credentials in the files and in their history, and conflict markers in the files that hold no records. */
async function leaks(site: Site): Promise<Finding[]> {
  const history = await readHistory(site);
  const findings: Finding[] = [];
  const scanned = new Set<string>();
  const paths = [...namesIn(site.root), ...filesBelow(join(site.root, "memory")).map((path) => `memory/${path}`)];
  for (const path of paths.filter(isShared)) {
    const stat = statOf(join(site.root, path));
    if (!stat?.isFile() || stat.size > MAX_FILE_BYTES) continue;
    const bytes = fs.readFileSync(join(site.root, path));
    const blob = blobId(bytes);
    scanned.add(blob);
    const conflict = isRecordPath(path) ? null : conflictIn(path, bytes);
    if (conflict)
      findings.push({
        level: "error",
        code: "conflict",
        path,
        line: conflict,
        message: "The file holds git conflict markers.",
      });
    else if (path === "lerim.json" && !isJson(bytes))
      findings.push({ level: "error", code: "unreadable", path, line: 1, message: "It is not valid JSON." });
    const found = credentialIn(bytes);
    if (!found) continue;
    const { git, prefix } = historyGit(site);
    const committed =
      history.versions(path).some((version) => version.blob === blob) ||
      (await git.ask(["rev-parse", `HEAD:./${prefix}${path}`])) === blob;
    const advice = committed
      ? "Git history holds it, so revoke it: editing the file is not enough."
      : "Take it out before it is committed.";
    findings.push({
      level: "error",
      code: "credential",
      path,
      line: found.line,
      message: `There is a credential (${found.kind}) here. ${advice}`,
    });
  }

  const reported = new Set(findings.map(({ path }) => path));
  const past = [...history.paths()].flatMap((path) =>
    history.versions(path).flatMap(({ blob, commit }) => (blob && !scanned.has(blob) ? [{ path, blob, commit }] : [])),
  );
  const blobs = await readBlobs(
    historyGit(site).git,
    past.map(({ blob }) => blob),
  );
  for (const { path, blob, commit } of past) {
    const found = !reported.has(path) && credentialIn(blobs.get(blob) ?? Buffer.alloc(0));
    if (!found) continue;
    reported.add(path);
    findings.push({
      level: "warning",
      code: "credential",
      path,
      line: 1,
      message: `Git history holds a credential (${found.kind}) in commit ${shortId(commit)}. Revoke it.`,
    });
  }
  return findings;
}

function isJson(bytes: Buffer): boolean {
  try {
    JSON.parse(new TextDecoder().decode(bytes));
    return true;
  } catch {
    return false;
  }
}

function contests(snapshot: Snapshot): Finding[] {
  return [...snapshot.timeline.contests()].sort().flatMap(([id, [rivalId]]) => {
    const [entry, rival] = [snapshot.get(id), snapshot.get(rivalId)];
    if (!entry || !rival) return [];
    const message = `${quoted(entry)} is contested by ${quoted(rival)}. To keep this one: lerim supersede ${shortId(rival.id)} ${shortId(id)}`;
    return [{ level: "error", code: "contested", path: entry.path, line: 1, message }];
  });
}

function brokenLinks(snapshot: Snapshot): Finding[] {
  const memories = snapshot.rows<MemoryRecord>(ROW.memory);
  const links = [
    ...memories.flatMap(({ path, record }) => [...record.supersedes, record.restores].map((id) => ({ path, id }))),
    ...snapshot
      .rows<Tombstone>(ROW.tombstone)
      .flatMap(({ path, record }) => [record.closes, record.by].map((id) => ({ path, id }))),
  ];
  const findings = links
    .filter(({ id }) => id && !snapshot.get(id))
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
  for (const { id, path, live } of memories) if (live) addTo(files, id, path);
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

function likelyRewrites(snapshot: Snapshot): Finding[] {
  return rewritesIn(snapshot)
    .filter(({ older, newer }) => !snapshot.timeline.contests().get(older.id)?.includes(newer.id))
    .map((rewrite) => {
      const { older, newer } = rewrite;
      const message = `${quoted(newer)} ${isCertain(rewrite) ? "replaces" : "may replace"} ${quoted(older)}. To close that: lerim supersede ${shortId(older.id)} ${shortId(newer.id)}`;
      return { level: "warning", code: "rewrite", path: newer.path, line: newer.record.bodyLine, message };
    });
}

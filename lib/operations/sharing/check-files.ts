import fs from "node:fs";
import { join } from "node:path";
import { isRecordPath } from "../../model/format/paths.js";
import { readRecords } from "../../model/format/read.js";
import { commandLine, suggest } from "../../model/hint.js";
import { MAX_FILE_BYTES } from "../../model/record/limits.js";
import { maskedPath } from "../../model/record/masked-text.js";
import { shortId } from "../../model/record/names.js";
import { findCredentials } from "../../model/text/credentials.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { readCache, writeCache } from "../../storage/digest/cache-file.js";
import { FACT, ROW } from "../../storage/digest/segment.js";
import { filesBelow, namesIn, statOf } from "../../storage/files.js";
import { blobId } from "../../storage/git/blob-id.js";
import { blobInCommit, readBlobs } from "../../storage/git/blobs.js";
import { readHistory } from "../../storage/git/history.js";
import { historyGit } from "../../storage/git/run.js";
import { scanForCredentials } from "../../storage/host/credential-scanner.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { conflictIn, credentialIn, isShared } from "../../storage/write/hand-edits.js";
import type { Finding } from "./finding.js";

/** The blobs in which earlier checks found no credential, a line each. */
const CACHE = "clean-blobs";
const WORTH_A_CACHE = 200;

/** Credentials in the files and in their history, and conflict markers in the files that hold no records. */
export async function checkFiles(snapshot: Snapshot): Promise<Finding[]> {
  const { location } = snapshot;
  const history = await readHistory(location);
  const clean = new Set((readCache(location.root, CACHE)?.blobs as string | undefined)?.split("\n"));
  const records = [ROW.memory, ROW.tombstone].flatMap((type) => snapshot.rows(type));
  const unchanged = new Set(
    records
      .filter(
        (entry) => clean.has(entry.blob) && (entry.has(FACT.nothingToMask) || !findCredentials(entry.path).length),
      )
      .map(({ path }) => path),
  );
  const findings: Finding[] = [];
  const files: { path: string; blob: string }[] = [];
  const contents = new Map<string, Buffer>();
  const paths = [
    ...namesIn(location.root),
    ...filesBelow(join(location.root, "memory")).map((path) => `memory/${path}`),
  ];
  for (const path of paths) {
    if (unchanged.has(path) || !isShared(path)) continue;
    const stat = statOf(join(location.root, path));
    if (!stat?.isFile() || stat.size > MAX_FILE_BYTES) continue;
    const bytes = fs.readFileSync(join(location.root, path));
    const blob = blobId(bytes);
    files.push({ path, blob });
    contents.set(blob, bytes);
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
  }

  const past = history.versionsWhere((blob) => !clean.has(blob) && !contents.has(blob));
  const { git, prefix } = historyGit(location);
  const pastContents = await readBlobs(
    git,
    past.map(({ blob }) => blob),
  );
  const unknown = new Map([...contents, ...pastContents].filter(([blob]) => !clean.has(blob)));
  const leaks = await scanForCredentials(unknown);
  if (unknown.size > leaks.size && clean.size + unknown.size >= WORTH_A_CACHE) {
    const blobs = [...clean, ...[...unknown.keys()].filter((blob) => !leaks.has(blob))];
    writeCache(location.root, CACHE, { blobs: blobs.join("\n") });
  }

  for (const { path, blob } of files) {
    const found = leaks.get(blob) ?? credentialIn(Buffer.from(path));
    if (!found) continue;
    const committed =
      history.versions(path).some((version) => version.blob === blob) ||
      (await blobInCommit(git, "HEAD", prefix + path)) === blob;
    const advice = committed
      ? `Git history holds it, so revoke it: editing the file is not enough. ${purgeAdvice(path, contents.get(blob) as Buffer)}`
      : "Take it out before it is committed.";
    findings.push({
      level: "error",
      code: "credential",
      path,
      line: found.line,
      message: `There is a credential (${found.kind}) ${leaks.has(blob) ? "here" : "in this file's name"}. ${advice}`,
    });
  }

  const reported = new Set(findings.map(({ path }) => path));
  for (const { path, blob, commit } of past) {
    const found = !reported.has(path) && leaks.get(blob);
    if (!found) continue;
    reported.add(path);
    const bytes = pastContents.get(blob) as Buffer;
    findings.push({
      level: "warning",
      code: "credential",
      path: maskedPath(path, bytes.toString()),
      line: 1,
      message: `Git history holds a credential (${found.kind}) in commit ${shortId(commit)}. Revoke it. ${purgeAdvice(path, bytes)}`,
    });
  }
  return findings;
}

function purgeAdvice(path: string, bytes: Buffer): string {
  const [record, other] = isRecordPath(path) ? readRecords(path, bytes, sha1Hex) : [];
  const isKnown = !other && (record?.type === "memory" || record?.type === "reading");
  return `To erase it: ${commandLine(suggest("purge", [isKnown ? shortId(record.id) : "<id>"]))}`;
}

function isJson(bytes: Buffer): boolean {
  try {
    JSON.parse(new TextDecoder().decode(bytes));
    return true;
  } catch {
    return false;
  }
}

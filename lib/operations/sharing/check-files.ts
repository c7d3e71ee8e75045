import fs from "node:fs";
import { join } from "node:path";
import { isRecordPath } from "../../model/format/paths.js";
import { MAX_FILE_BYTES } from "../../model/record/limits.js";
import { shortId } from "../../model/record/names.js";
import { filesBelow, namesIn, statOf } from "../../storage/files.js";
import { blobId } from "../../storage/git/blob-id.js";
import { blobInCommit, readBlobs } from "../../storage/git/blobs.js";
import { readHistory } from "../../storage/git/history.js";
import { historyGit } from "../../storage/git/run.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import { conflictIn, credentialIn, isShared } from "../../storage/write/hand-edits.js";
import type { Finding } from "./finding.js";

/** Credentials in the files and in their history, and conflict markers in the files that hold no records. */
export async function checkFiles(location: StoreLocation): Promise<Finding[]> {
  const history = await readHistory(location);
  const findings: Finding[] = [];
  const scanned = new Set<string>();
  const paths = [
    ...namesIn(location.root),
    ...filesBelow(join(location.root, "memory")).map((path) => `memory/${path}`),
  ];
  for (const path of paths.filter(isShared)) {
    const stat = statOf(join(location.root, path));
    if (!stat?.isFile() || stat.size > MAX_FILE_BYTES) continue;
    const bytes = fs.readFileSync(join(location.root, path));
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
    const { git, prefix } = historyGit(location);
    const committed =
      history.versions(path).some((version) => version.blob === blob) ||
      (await blobInCommit(git, "HEAD", prefix + path)) === blob;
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
    historyGit(location).git,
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

import { conflictFault } from "../../model/format/front-matter.js";
import type { MemoryRecord } from "../../model/record/records.js";
import { fencedMarkers } from "../../model/text/markdown.js";
import { FACT } from "../../storage/digest/segment.js";
import { readText } from "../../storage/files.js";
import { readHistory } from "../../storage/git/history.js";
import { readOldFiles } from "../../storage/snapshot/past.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Finding } from "./finding.js";

/**
 * Conflicts inside fenced code, in files that do not count the markers they quote. There only git can tell a conflict
 * from a quotation: the file's first version did not have it.
 */
export async function fencedConflicts(snapshot: Snapshot): Promise<Finding[]> {
  const { location } = snapshot;
  const suspects = snapshot
    .memories()
    .filter(
      (entry) =>
        entry.has(FACT.fencedMarkers) && !/^fenced_markers:/m.test(readText(`${location.root}/${entry.path}`) ?? ""),
    );
  if (!suspects.length) return [];
  const history = await readHistory(location);
  const findings: Finding[] = [];
  for (const { path, record } of suspects) {
    const [first] = history.versions(path);
    const [part] = await readOldFiles(location, first?.blob ? [{ path, blob: first.blob, time: first.time }] : []);
    const markers = fencedMarkers(record.body);
    if (markers.length <= fencedMarkers(part?.segment.record<MemoryRecord>(0)?.body ?? record.body).length) continue;
    const { line, message } = conflictFault(record.bodyLine + markers[0].line - 1, markers.length).problem;
    findings.push({ level: "error", code: "conflict", path, line, message });
  }
  return findings;
}

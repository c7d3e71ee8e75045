import { join } from "node:path";
import { LerimError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { findRuns, linesOf } from "../../model/record/fingerprint.js";
import { movedRange } from "../../model/record/moved-range.js";
import { shortId } from "../../model/record/names.js";
import type { Citation } from "../../model/record/records.js";
import { textInCommit } from "../../storage/git/blobs.js";
import { hunksSince, renamedTo } from "../../storage/git/file-changes.js";
import { Git } from "../../storage/git/run.js";
import { projectLines } from "../../storage/host/project-files.js";
import type { MemoryEntry } from "../../storage/snapshot/entry.js";
import { type Cited, type Memory, masked } from "../core/present.js";
import type { Session } from "../core/session.js";
import type { Edit } from "./edit.js";

type Place = Pick<Citation, "path" | "from" | "to">;

function placeText({ path, from, to }: Place): string {
  return from === null ? path : `${path}:${from}-${to}`;
}

/** The edit that points a stale memory at the code as it is; null when it needs none. `memory` has been checked. */
export async function renewal(session: Session, { id, record }: MemoryEntry, memory: Memory): Promise<Edit | null> {
  const edit: Edit = { id };
  const { cites = [], missing = [] } = memory;
  if (cites.some(({ state }) => state === "changed" || state === "gone")) {
    edit.cite = [];
    for (const [n, citation] of record.cites.entries()) {
      const place = await placeNow(session, citation, cites[n]);
      if (!place) throw lostCode(id, citation);
      edit.cite.push(placeText({ ...place, path: join(session.worktree, place.path) }));
    }
  }
  const applies = record.applies?.map((glob) => {
    const moved = missing.find(({ path, now }) => now && `${glob}/`.startsWith(`${path}/`));
    return moved ? moved.now + glob.slice(moved.path.length) : glob;
  });
  if (applies?.some((glob, n) => glob !== record.applies?.[n])) edit.applies = applies;
  return edit.cite || edit.applies ? edit : null;
}

function lostCode(id: string, citation: Citation): LerimError {
  const edit = (flags: Record<string, string>): ReturnType<typeof suggest> => suggest("edit", [shortId(id)], flags);
  return new LerimError("bad-citation", `${shortId(id)} cites ${masked(placeText(citation))}, which is gone.`, {
    hint: hint`Nothing was kept. Cite the code as it is with ${edit({ cite: "<place>" })}, or none with ${edit({ clear: "cite" })}.`,
  });
}

/** Where cited code is now, changed or not; null when it is gone. */
async function placeNow(session: Session, citation: Citation, { state, now }: Cited): Promise<Place | null> {
  const { from, to } = citation;
  if (state === "unchanged") return citation;
  const moved = state === "moved" && /^(.*):(\d+)$/s.exec(now ?? "");
  if (moved) {
    const [path, start] = [moved[1], Number(moved[2])];
    return from === null || to === null ? { path, from, to } : { path, from: start, to: start + to - from };
  }
  const place = await traced(session, citation, state === "gone");
  const lines = place && projectLines(session.worktree, place.path);
  if (!lines) return null;
  if (place.from === null || place.to === null) return place;
  return place.to <= lines.length &&
    lines
      .slice(place.from - 1, place.to)
      .join("")
      .trim()
    ? place
    : null;
}

/** Follows changed lines from the commit that they were cited in. Where git never had them, they stay where they were. */
async function traced(session: Session, citation: Citation, isFileGone: boolean): Promise<Place | null> {
  const { from, to, fingerprint } = citation;
  const commit = /\.([0-9a-f]{12})$/.exec(fingerprint)?.[1];
  const git = new Git(session.environment, session.worktree);
  const text = commit && (await textInCommit(git, commit, citation.path).catch(() => null));
  if (!commit || !text) return citation;
  const path = isFileGone ? await renamedTo(git, commit, citation.path) : citation.path;
  if (path === null) return null;
  if (from === null || to === null) return { path, from, to };
  const starts = findRuns(linesOf(`${text}\n`), to - from + 1, fingerprint);
  const [start] = starts.sort((a, b) => Math.abs(a - from) - Math.abs(b - from));
  if (start === undefined) return { path, from, to };
  const range = movedRange(start, start + to - from, await hunksSince(git, commit, citation.path, path));
  return range && { path, from: range[0], to: range[1] };
}

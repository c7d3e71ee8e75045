import type { Marker, Reading, Tombstone } from "../record/records.js";
import { normalized } from "../text/normal-form.js";
import { iso } from "../time/time.js";

const SLUG_LENGTH = 48;

export const MARKER_FOLDER = "memory/purged";

/** What a store-relative posix path holds, or null when lerim does not read it. */
export function recordTypeAt(path: string): "memory" | "tombstone" | "keeping" | "reading" | "purge" | null {
  if (!path.startsWith("memory/") || path.includes("/.")) return null;
  if (path.startsWith("memory/habits/")) return /\.jsonl$/i.test(path) ? "reading" : null;
  if (!/\.(md|markdown)$/i.test(path)) return null;
  if (/^memory\/(decisions|learnings|summaries)\//.test(path)) return "memory";
  if (path.startsWith(`${MARKER_FOLDER}/`)) return "purge";
  if (path.startsWith("memory/kept/")) return "keeping";
  if (/^memory\/(archived\/)?tombstones\//.test(path)) return path.startsWith("memory/t") ? "tombstone" : null;
  if (path.startsWith("memory/archived/")) return "memory";
  return /^memory\/(?!(index|memory|readme)\.\w+$)[^/]+$/i.test(path) ? "memory" : null;
}

/** Whether a store-relative posix path, such as `memory/learnings/x.md`, holds records. */
export function isRecordPath(path: string): boolean {
  return recordTypeAt(path) !== null;
}

/** A posix path's folder, with its closing slash. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** A file's name without its extension. */
export function stemOf(path: string): string {
  return path.slice(folderOf(path).length).replace(/(?<=.)\.[a-z]+$/i, "");
}

/** A short, lower-case ASCII name that is valid on Windows and never empty. */
export function slugOf(title: string): string {
  const words = normalized(title, "NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, "")
    .replaceAll("ß", "ss")
    .match(/[a-z0-9]+/g);
  const whole = words?.join("-") ?? "memory";
  const wordEnd = whole.length > SLUG_LENGTH ? whole.lastIndexOf("-", SLUG_LENGTH) : -1;
  const slug = whole.slice(0, wordEnd > 0 ? wordEnd : SLUG_LENGTH);
  // Windows reserves its device names, whatever the extension.
  return /^(con|prn|aux|nul|com\d|lpt\d)$/.test(slug) ? `${slug}-memory` : slug;
}

/** Store-relative. Two habits may share a folder: a reading names its habit itself. */
export function readingPath(reading: Reading): string {
  const time = iso(reading.at).replace(/[-:.]/g, "").toLowerCase();
  return `memory/habits/${slugOf(reading.habit)}/${time}-${reading.id}.jsonl`;
}

/** Two clones that purge one record at the same time write two files. */
export function markerPath({ purges, id }: Marker): string {
  return `${MARKER_FOLDER}/${purges}-${id}.md`;
}

export function tombstoneName(tombstone: Tombstone): string {
  return `${tombstone.closes}-${tombstone.id}.md`;
}

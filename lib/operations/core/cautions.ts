import { shortId } from "../../model/record/names.js";
import { oneLine } from "../../model/text/plain-text.js";
import type { Memory } from "./present.js";

const RIVALS_NAMED = 2;
const PATHS_NAMED = 2;
const NAME_LENGTH = 100;

function onBranch(branch: string | undefined): string {
  return branch ? ` on branch ${oneLine(branch, NAME_LENGTH)}` : "";
}

/** A note for each of a memory's newest rivals, with what that says. */
export function doubtNotes({ id, created, branch, contested, rivals = [] }: Memory): string[] {
  const notes = rivals.slice(0, RIVALS_NAMED).map((rival) => {
    const age = rival.created + rival.id > created + id ? "newer" : "older";
    return `${contested ? "" : "in doubt: "}the ${age} ${shortId(rival.id)}${onBranch(rival.branch)} says "${rival.text}"`;
  });
  return notes.length && branch ? [`written${onBranch(branch)}`, ...notes] : notes;
}

/** The status of a live decision, unless its title says it; otherwise empty. */
export function statusNote({ status, title, closed }: Memory): string {
  return !status || closed || title.toLowerCase().startsWith(`${status}:`) ? "" : status;
}

/** What has become of the paths that a memory names; empty when none is gone. */
export function missingNote({ missing = [] }: Memory): string {
  const named = missing
    .slice(0, PATHS_NAMED)
    .map(({ path, now }) => `${oneLine(path, NAME_LENGTH)} is ${now ? `now ${oneLine(now, NAME_LENGTH)}` : "gone"}`);
  return [...named, ...(missing.length > named.length ? [`and ${missing.length - named.length} more`] : [])].join(", ");
}

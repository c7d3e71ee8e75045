import type { MemoryRecord, Tombstone } from "../../model/record/records.js";
import { iso } from "../../model/time/time.js";
import { ROW } from "../../storage/digest/segment.js";
import { type History, readHistory, type Version } from "../../storage/git/history.js";
import { describeCommits } from "../../storage/git/revision.js";
import { historyGit } from "../../storage/git/run.js";
import { byAge, type Entry, isMemory } from "../../storage/snapshot/entry.js";
import { readOldFiles } from "../../storage/snapshot/past.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { type Memory, masked, present } from "../core/present.js";
import { resolve } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";

export interface Step {
  event: "written" | "edited" | "deleted" | "superseded" | "forgotten" | "archived" | "expired";
  at: string;
  /** Null until it is committed. */
  commit: string | null;
  author: string | null;
  /** The text as this step left it, for a memory that was edited by hand. */
  body?: string;
  by?: string | null;
  why?: string | null;
}

/** A memory of a chain. Its window runs from `created` to `closed.at`. */
export interface Chapter extends Memory {
  steps: Step[];
}

/** Everything that a memory replaced or restored, and everything that came of it, oldest first. */
export async function history(session: Session, reference: string): Promise<Chapter[]> {
  const start = resolve(await view(session), reference);
  return chapters(start.snapshot, isMemory(start) ? chainOf(start) : readingsBeside(start));
}

function readingsBeside({ snapshot, record }: Entry): Entry[] {
  const habit = record.type === "reading" && record.habit.toLowerCase();
  return snapshot
    .entries()
    .filter(
      (entry) => !isMemory(entry) && entry.record.type === "reading" && entry.record.habit.toLowerCase() === habit,
    );
}

function chainOf({ id, snapshot }: Entry): Entry[] {
  return [...snapshot.timeline.chain(id)].flatMap((member) => snapshot.get(member) ?? []);
}

/** These memories with who did what to each, and when. */
async function chapters(snapshot: Snapshot, entries: readonly Entry[]): Promise<Chapter[]> {
  const log = await readHistory(snapshot.location);
  const tombstones = new Map(snapshot.rows<Tombstone>(ROW.tombstone).map(({ id, path }) => [id, path]));
  const result: Chapter[] = [];
  for (const entry of entries.toSorted(byAge)) {
    const memory = present(entry);
    const steps = await writings(entry, memory, log);
    const closing = snapshot.timeline.closing(entry.id);
    if (closing && memory.closed) {
      // Nobody commits an expiry.
      const path =
        closing.reason === "expired"
          ? ""
          : (tombstones.get(closing.record) ?? snapshot.get(closing.record)?.path ?? "");
      const { reason, at, by, why } = memory.closed;
      steps.push({ event: reason, at, by, why, commit: log.versions(path)[0]?.commit ?? null, author: null });
    }
    result.push({ ...memory, steps });
  }
  const steps = result.flatMap((chapter) => chapter.steps);
  const commits = await describeCommits(historyGit(snapshot.location).git, [
    ...new Set(steps.flatMap(({ commit }) => commit ?? [])),
  ]);
  for (const step of steps) step.author = masked(commits.get(step.commit ?? "")?.author ?? null);
  return result;
}

async function writings(entry: Entry, memory: Memory, log: History): Promise<Step[]> {
  const versions = log.versions(entry.path).filter(({ blob }, i, all) => blob !== all[i - 1]?.blob);
  const written: Step = { event: "written", at: memory.created, commit: versions[0]?.commit ?? null, author: null };
  const uncommitted = versions.length > 0 && versions[versions.length - 1].blob !== entry.blob;
  if (!isMemory(entry) || (versions.length < 2 && !uncommitted)) return [written];

  const bodyOf = async ({ blob, time }: Version): Promise<string | undefined> => {
    const [part] = await readOldFiles(entry.snapshot.location, blob ? [{ path: entry.path, blob, time }] : []);
    const body = part?.segment.record<MemoryRecord>(0)?.body;
    return body && masked(body);
  };
  const steps: Step[] = [{ ...written, body: await bodyOf(versions[0]) }];
  for (const version of versions.slice(1)) {
    steps.push({
      event: version.blob ? "edited" : "deleted",
      at: iso(version.time),
      commit: version.commit,
      author: null,
      body: await bodyOf(version),
    });
  }
  if (uncommitted)
    steps.push({ event: "edited", at: iso(entry.modified), commit: null, author: null, body: memory.body });
  return steps;
}

import { WORKING_MEMORY_HOURS } from "../../model/defaults.js";
import { shortId } from "../../model/record/names.js";
import { oneLine } from "../../model/text/plain-text.js";
import { ROW } from "../../storage/digest/segment.js";
import { latestCommits, pathsEditedSince } from "../../storage/git/log.js";
import { checkedOutBranch } from "../../storage/git/refs.js";
import { Git, historyGit } from "../../storage/git/run.js";
import { byAge, type Entry, isMemory } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { presentChecked } from "../core/checked.js";
import { type Memory, masked } from "../core/present.js";
import type { Session } from "../core/session.js";
import type { PageLines } from "./brief.js";
import { type Escape, factLine } from "./lines.js";

const LINES_PER_SECTION = 15;
const COMMITS_NAMED = 5;

/** What happened to a store and its project in the last two hours. It reports events and gives no instructions. */
export async function recent(session: Session, snapshot: Snapshot, safe: Escape): Promise<PageLines> {
  const since = session.environment.now() - WORKING_MEMORY_HOURS * 3_600_000;
  const [editedPaths, branch] = await Promise.all([editedSince(snapshot, since), branchLines(session, safe)]);
  const newestFirst = (entries: Entry[]): Entry[] => entries.sort((a, b) => byAge(b, a));
  const captured = newestFirst(snapshot.since(since).filter(({ live, type }) => live && type !== ROW.summary));
  const changed = editedPaths.size
    ? newestFirst(snapshot.matching((_id, path) => editedPaths.has(path)).filter(({ live }) => live))
    : [];
  const closings = [...snapshot.timeline.closed()]
    .filter(([, { at }]) => at >= since)
    .sort(([, a], [, b]) => b.at - a.at);
  const closed = closings.flatMap(([id, { reason }]) =>
    [snapshot.get(id) ?? []].flat().filter((entry) => isMemory(entry) || reason === "forgotten"),
  );

  const ids = new Set<string>();
  const section = async (
    title: string,
    entries: Entry[],
    after: (memory: Memory) => string = () => "",
  ): Promise<string[]> => {
    const memories = await presentChecked(session, entries.slice(0, LINES_PER_SECTION));
    for (const { id } of memories) ids.add(id);
    const count = entries.length > memories.length ? ` (the latest ${memories.length} of ${entries.length})` : "";
    return memories.length
      ? ["", `## ${title}${count}`, ...memories.map((memory) => factLine(memory, safe) + after(memory))]
      : [];
  };
  const ending = ({ closed }: Memory): string =>
    ` [no longer true: ${closed?.reason}${closed?.by ? ` by ${shortId(closed.by)}` : ""}${closed?.why ? `, ${safe(oneLine(closed.why, 200))}` : ""}]`;
  const records = [
    ...(await section("Captured", captured)),
    ...(await section("Changed by hand", changed)),
    ...(await section("Superseded or retracted", closed, ending)),
  ];
  const resume = await section(
    "Where to resume, only if the next prompt continues this work",
    [...captured.filter(isMemory), ...changed].slice(0, 1),
  );
  return {
    lines: [
      ...(records.length ? records : ["", "No memory changed in the last two hours."]),
      ...branch,
      ...resume,
    ].slice(1),
    ids: [...ids],
  };
}

/** The memory files that were edited since then, by their path in the store. */
async function editedSince({ location }: Snapshot, since: number): Promise<Set<string>> {
  const { git, prefix } = historyGit(location);
  const paths = await pathsEditedSince(git, `${prefix}memory`, since);
  return new Set(paths.map((path) => path.slice(prefix.length)));
}

async function branchLines({ environment, worktree, projectLocation }: Session, safe: Escape): Promise<string[]> {
  if (!projectLocation) return [];
  const git = new Git(environment, worktree);
  const [branch, log] = await Promise.all([
    checkedOutBranch(git).catch(() => null),
    latestCommits(git, COMMITS_NAMED).catch(() => []),
  ]);
  const commits = log.map(
    ({ id, date, subject }) => `- (commit ${shortId(id)}, ${date}) ${safe(oneLine(masked(subject), 200))}`,
  );
  return branch || commits.length ? ["", `## Branch ${safe(masked(branch ?? "(detached)"))}`, ...commits] : [];
}

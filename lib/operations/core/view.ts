import { join } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { counted, oneLine } from "../../model/text/plain-text.js";
import type { Entry } from "../../storage/snapshot/entry.js";
import { currentSnapshot, type Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Past } from "./as-of.js";
import { masked, nameOf, present } from "./present.js";
import type { Session } from "./session.js";

const PROBLEMS_NAMED = 5;

/** The session's stores as they are now. Files that cannot be read are named in notes. */
export async function view(session: Session): Promise<Snapshot[]> {
  const snapshots = await Promise.all(session.locations.map((location) => currentSnapshot(location)));
  const problems = snapshots.flatMap(problemsIn);
  for (const { path, line, message } of problems.slice(0, PROBLEMS_NAMED))
    session.environment.note(`Skipped ${path}:${line}: ${message}`);
  if (problems.length > PROBLEMS_NAMED) {
    session.environment.note(
      `Skipped ${counted(problems.length - PROBLEMS_NAMED, "more", "more")}; \`lerim status\` lists them all.`,
    );
  }
  return snapshots;
}

export interface AsOf {
  /** A date (the end of that local day), an instant, a span such as `7d` (that long ago), or a git revision. */
  asOf?: string;
}

/** The session's stores as of some time, or as they are now. */
export async function viewAt(session: Session, asOf?: string): Promise<Past> {
  if (asOf !== undefined) return (await import("./as-of.js")).viewAsOf(session, asOf);
  return { snapshots: await view(session), time: session.environment.now() };
}

export interface Unreadable {
  path: string;
  line: number;
  message: string;
}

export function problemsIn(snapshot: Snapshot): Unreadable[] {
  return snapshot
    .problems()
    .map(({ path, line, message }) => ({ path: join(snapshot.location.root, path), line, message: masked(message) }));
}

const CANDIDATES_NAMED = 10;

/** The one record that an id, a unique prefix of one, or a file's name or path stands for. */
export function resolve(snapshots: readonly Snapshot[], reference: string): Entry {
  if (typeof reference !== "string" || !reference.trim())
    throw usageError("The id is empty.", "Run `lerim search <words>` to find it.");
  const prefix = reference
    .trim()
    .toLowerCase()
    .replace(/(…|\.\.\.)$/, "");
  const file = `/${reference
    .trim()
    .replaceAll("\\", "/")
    .replace(/^(.*\/)?memory\//, "")
    .replace(/\.(md|jsonl)$/i, "")}`;
  const name = file.slice(file.lastIndexOf("/") + 1);
  const isFile = (path: string): boolean => path.includes(file) && nameOf(path) === name;
  const whole = snapshots.map((snapshot) => snapshot.get(prefix)).find(Boolean);
  if (whole) return whole;
  const found = new Map<string, Entry>();
  for (const snapshot of snapshots) {
    for (const entry of snapshot.matching((id, path) => (prefix !== "" && id.startsWith(prefix)) || isFile(path))) {
      if (!found.has(entry.id)) found.set(entry.id, entry);
    }
  }
  const [first, second] = found.values();
  if (!first) {
    const isHabit = snapshots.some(({ timeline }) => timeline.habits.has(reference));
    throw new LerimError("unknown-memory", `No memory has the id or name "${reference}".`, {
      hint: isHabit
        ? `That is a habit: \`lerim habit ${reference}\` lists its readings with their ids.`
        : "Run `lerim search <words> --all` to find its id. A file that was deleted is found with --as-of.",
    });
  }
  if (!second) return first;
  const listed = [...found.values()]
    .slice(0, CANDIDATES_NAMED)
    .map((entry) => `\n  ${entry.id}  ${oneLine(present(entry).title, 80)}`);
  throw new LerimError(
    "ambiguous-id",
    `"${reference}" is ambiguous: it fits ${found.size} memories.${listed.join("")}`,
    {
      hint: "Give more of the id.",
    },
  );
}

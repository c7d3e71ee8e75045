import { resolve } from "node:path";
import { filesNamed } from "../../model/cues/command-files.js";
import { commandParts } from "../../model/cues/commands.js";
import { errorText } from "../../model/cues/errors.js";
import { ONE_FILE } from "../../model/cues/glob-text.js";
import { matchCommands, matchErrors, matchFiles } from "../../model/cues/match.js";
import { RECALL } from "../../model/search/weights.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Conversation } from "../../storage/workspace/conversation.js";
import { fromRoot, projectPaths } from "../core/project-paths.js";
import { type Session, userPath } from "../core/session.js";
import { withView } from "../core/with-view.js";
import { byNarrowness, type Cued, inOtherPackage, MOST_AN_EVENT, type Recalled } from "./recall.js";
import { afterNewerRivals, distinct } from "./rivals.js";
import { readTask } from "./task.js";

/** What an agent does with one tool call. Paths may be absolute or relative. */
export interface ToolUse {
  read?: string[];
  edited?: string[];
  /** A shell command, whole. */
  command?: string;
  /** What the call printed, once it has run. It is searched for errors unless `failed` is false. */
  output?: string;
  /** Left out where the agent does not say. */
  failed?: boolean;
}

/** What these print is a file's text, in which an error is only mentioned. */
const READERS = /^(?:cat|head|tail|sed|awk|nl|less|bat|grep|rg|ls|find|wc|sort|cd|lerim)$/;
const CANDIDATES = 12;

/** What a tool call brings that the conversation has not been told: by its files, its commands and its errors. */
export async function forTool(
  session: Session,
  { read = [], edited = [], command = "", output = "", failed }: ToolUse,
  told: Conversation,
  folder = session.environment.cwd,
): Promise<Recalled[]> {
  const parts = command ? commandParts(command) : [];
  const at = (entered: string[]): string =>
    entered.reduce((cwd, next) => userPath({ ...session.environment, cwd }, next), resolve(folder));
  const files = [
    ...projectPaths(session, [...edited, ...read], folder),
    ...filesNamed(parts).flatMap(({ entered, path }) => projectPaths(session, [path], at(entered))),
  ].filter(Boolean);
  const mayHaveFailed = failed ?? parts.some(([program]) => !READERS.test(program));
  const errors = mayHaveFailed ? errorText(output, failed === true) : "";
  if (!files.length && !parts.length && !errors) return [];
  const folderAtEnd = at(parts.filter(([program]) => program === "cd").map((words) => words.at(-1) as string));
  const signs = { files, parts, errors, edits: edited.length > 0, folder: folderAtEnd };
  return withView(session, (snapshots) => cuedIn(session, snapshots, signs, told));
}

/** What a tool call shows of the agent's work. Files are from the project's root. */
interface Signs {
  files: string[];
  /** The words of each part of its command. */
  parts: string[][];
  errors: string;
  edits: boolean;
  /** Where its command leaves the shell. */
  folder: string;
}

function cuedIn(
  session: Session,
  snapshots: Snapshot[],
  { files, parts, errors, edits, folder }: Signs,
  told: Conversation,
): Recalled[] {
  const segments = snapshots.flatMap((snapshot) => snapshot.segments(false));
  const byFile = matchFiles(segments, files);
  const matches = [...byFile, ...matchCommands(segments, parts), ...matchErrors(segments, errors)];
  if (!matches.length && !edits) return [];

  const { interest, shown, opening } = readTask(told);
  const isNew = ({ entry: { id } }: Pick<Recalled, "entry">): boolean =>
    !opening.includes(id) && !told.has(`memory-${id}`);
  const isElsewhere = ({ entry, cue, matched }: Cued): boolean =>
    cue.from !== "applies" &&
    cue.from !== "cites" &&
    inOtherPackage(session, files.includes(matched) ? matched : fromRoot(session, folder))(entry);

  // An edit shows that the prompt set a task, so its best match no longer needs to be a clear one.
  const [nearest] = edits ? Object.entries(interest).filter(([, fit]) => fit >= RECALL.taskBar) : [];
  const entry = nearest && snapshots.map((snapshot) => snapshot.get(nearest[0])).find((found) => found?.live);
  const forTask = entry ? [{ entry, why: "it is the best match for the prompt that led to this edit" }] : [];

  const ranked: Cued[] = [];
  for (const cued of byNarrowness(segments, matches, ({ id }) => RECALL.interest * (interest[id] ?? 0))) {
    if (!isElsewhere(cued)) ranked.push(cued);
    if (ranked.length >= CANDIDATES && ranked.filter(isNew).length >= MOST_AN_EVENT) break;
  }
  const chosen: Recalled[] = forTask.filter(isNew);
  if (!ranked.some(isNew) && !chosen.length) return [];
  for (const [place, cued] of distinct(ranked).entries()) {
    // Once a task has had its share, the many memories that cover a whole folder or language wait for the next.
    const isBroad = cued.cue.narrowness < ONE_FILE && files.includes(cued.matched) && place >= RECALL.alwaysShown;
    const hasRoom = !isBroad || shown + chosen.length < RECALL.share;
    if (hasRoom && isNew(cued) && !chosen.some(({ entry }) => entry.id === cued.entry.id)) chosen.push(cued);
  }
  return afterNewerRivals(chosen, (entry) => isNew({ entry }));
}

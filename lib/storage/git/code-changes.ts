/** Which of a project's files came, went and moved. Git runs at the top of the working tree. */
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { iso } from "../../model/time/time.js";
import { remove } from "../files.js";
import type { Git } from "./run.js";

/** A file's path on each side; null where it is not. */
export type FileChange = [before: string | null, after: string | null];

export interface LoggedChanges {
  parents: string[];
  committed: number;
  authored: number;
  changes: FileChange[];
}

const NAMES = ["-z", "--name-status", "--find-renames", "--no-ext-diff"];

/** Reads `--name-status` fields. One that starts with a slash heads a commit. */
function parse(fields: readonly string[]): LoggedChanges[] {
  const commits: LoggedChanges[] = [];
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i].trim();
    if (field[0] === "/") {
      const [committed, authored, ...parents] = field.slice(1).split(" ");
      commits.push({ parents, committed: Number(committed) * 1000, authored: Number(authored) * 1000, changes: [] });
    } else if (field) {
      const path = fields[++i];
      const after = field[0] === "R" ? fields[++i] : field[0] === "D" ? null : path;
      if (!/(^|\/)\.lerim(\/|$)/.test(path)) commits.at(-1)?.changes.push([field[0] === "A" ? null : path, after]);
    }
  }
  return commits;
}

/** The commits of a range since a time, oldest first. On the main line alone, a merge holds all that it brought. */
export async function loggedChanges(
  git: Git,
  range: string,
  since: number,
  line: "main" | "all",
): Promise<LoggedChanges[]> {
  const walk = line === "main" ? ["--first-parent", "-m"] : ["--no-renames", "--diff-filter=A"];
  const limit = since > 0 ? [`--since=${iso(since)}`] : [];
  const format = ["--root", "--format=/%ct %at %P"];
  return parse(await git.list(["log", ...NAMES, ...walk, ...limit, ...format, range, "--"])).reverse();
}

/** What differs between two commits or, with no `to`, between one and the files as they stand, new ones included. */
export async function fileChanges(git: Git, from: string, to: string | null): Promise<FileChange[]> {
  const changesIn = (fields: string[]): FileChange[] => parse(["/", ...fields])[0].changes;
  if (to) return changesIn(await git.list(["diff-tree", "-r", ...NAMES, from, to]));
  // Git sees a move only to a file that its index lists, so new files are announced to a copy of the index.
  const folder = fs.mkdtempSync(join(tmpdir(), "lerim-"));
  try {
    const variables = { GIT_INDEX_FILE: join(folder, "index") };
    const index = resolve(git.cwd, await git.text(["rev-parse", "--git-path", "index"]));
    if (fs.existsSync(index)) fs.cpSync(index, variables.GIT_INDEX_FILE, { preserveTimestamps: true });
    const add = ["add", "--intent-to-add", "--ignore-errors", "--ignore-removal", "."];
    await git.attempt(["-c", "core.splitIndex=false", ...add], { variables });
    return changesIn(await git.list(["-c", "core.splitIndex=false", "diff", ...NAMES, from, "--"], { variables }));
  } finally {
    remove(folder);
  }
}

/** The path of every file and submodule in a commit. */
export function pathsInCommit(git: Git, commit: string): Promise<string[]> {
  return git.list(["ls-tree", "-r", "-z", "--name-only", commit]);
}

/** The text of each `commit:path`, in one run; null where that is no file. Paths hold no line break. */
export async function textsAt(git: Git, names: readonly string[]): Promise<(string | null)[]> {
  if (!names.length) return [];
  const output = await git.bytes(["cat-file", "--batch", "--buffer"], { input: `${names.join("\n")}\n` });
  let at = 0;
  return names.map(() => {
    const start = output.indexOf(10, at) + 1;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(output.toString("utf8", at, start)) ?? [];
    at = type ? start + Number(size) + 1 : start;
    return type === "blob" ? output.toString("utf8", start, at - 1) : null;
  });
}

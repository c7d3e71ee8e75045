import fs from "node:fs";
import { dirname, join, sep } from "node:path";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import { exportedAs } from "../../model/importers/rules/rules-files.js";
import { namesIn, readText, removeFile, replaceFile, statOf } from "../../storage/files.js";
import { realPath } from "../../storage/location/locate.js";
import { cards } from "../briefs/cards.js";
import { presentChecked } from "../core/checked.js";
import type { Filter } from "../core/filter.js";
import { type Session, userPath } from "../core/session.js";
import { fenced, marker, page, sections, sectionText } from "./markdown.js";
import { RULE_PREFIX, ruleFiles } from "./rule-files.js";
import { refuseUnaskedPersonal, select } from "./select.js";

export interface PageOptions extends Filter {
  format: "agents-md" | "rules";
  /** The file for `agents-md`, or the folder for `rules`. */
  out?: string;
}

export interface ExportedPages {
  memories: number;
  /** The page, when no `out` was named. */
  text: string | null;
  written: string[];
  /** Rule files of an earlier export whose scope has no memory now. */
  removed: string[];
}

/** The format of the export that wrote this file; undefined for any other file. */
function formatOf(path: string): string | undefined {
  const text = statOf(path)?.isFile() ? readText(path) : null;
  return exportedAs(text ?? "");
}

function destination(session: Session, out: string): string {
  if (typeof out !== "string" || !out.trim()) throw usageError("--out is empty.");
  const path = userPath(session.environment, out);
  if ([session.target, session.globalLocation].some(({ root }) => (realPath(path) + sep).startsWith(root + sep)))
    throw usageError(`${path} is inside a store.`, "Name a place outside it.");
  return path;
}

/** Writes none of them if any would replace what an export did not write. */
function writeAll(files: ReadonlyMap<string, string>): string[] {
  for (const path of files.keys()) {
    if (statOf(path) && !formatOf(path))
      throw new LerimError("file-exists", `${path} exists, and is not a file that an export wrote.`, {
        hint: hint`Nothing was written. Move it, or give another ${flag("out")}.`,
      });
  }
  for (const [path, text] of files) {
    fs.mkdirSync(dirname(path), { recursive: true });
    if (readText(path) !== text) replaceFile(path, text);
  }
  return [...files.keys()];
}

/** What is true now, as markdown for a reader with no lerim. */
export async function exportPages(session: Session, options: PageOptions): Promise<ExportedPages> {
  const { format, out, all, asOf } = options;
  if (format !== "agents-md" && format !== "rules") throw usageError("The formats of pages are agents-md and rules.");
  if (all) throw usageError(`${format} holds only what is true.`, hint`Leave out ${flag("all")} or ${flag("format")}.`);
  if (format === "rules" && out === undefined)
    throw usageError("Rules need a folder to go to.", hint`For example: ${flag("out", ".claude/rules")}`);
  refuseUnaskedPersonal(session);
  const path = out === undefined ? null : destination(session, out);
  const { entries, isNarrowed } = await select(session, options);
  const claims = entries.filter(({ record }) => record.primitive !== "summary");
  const grouped = sections(await presentChecked(session, claims));
  const result: ExportedPages = { memories: claims.length, text: null, written: [], removed: [] };

  if (format === "agents-md" || path === null) {
    const own = isNarrowed || asOf !== undefined ? [] : cards({ ...session, locations: [session.target] });
    const text = page([
      marker(format),
      session.target.scope === "global" ? "# Personal memory" : "# Project memory",
      ...grouped.map(sectionText),
      ...own.map(({ name, text }) => `## ${name}\n\n${fenced(text)}`),
    ]);
    return path === null ? { ...result, text } : { ...result, written: writeAll(new Map([[path, text]])) };
  }
  if (fs.existsSync(path) && !fs.statSync(path).isDirectory()) throw usageError(`${path} is not a folder.`);
  const files = ruleFiles(grouped, path, session.worktree);
  const written = writeAll(new Map(Array.from(files, ([name, text]) => [join(path, name), text])));
  const removed = namesIn(path)
    .filter((name) => name.startsWith(RULE_PREFIX) && !files.has(name) && formatOf(join(path, name)) === "rules")
    .map((name) => join(path, name));
  removed.forEach(removeFile);
  return { ...result, written, removed };
}

// Tools that read only the project's own ignore files, and so see a store that git's `info/exclude` hides.
import { join } from "node:path";
import { namesIn, readText } from "../../storage/files.js";
import type { Layout } from "../../storage/location/layout.js";
import { STORE_FOLDER } from "../../storage/location/locate.js";
import { lineEnding, SettingsFault } from "../connect/setting.js";
import { readSettings, writeSettings } from "../connect/settings-file.js";

export interface IgnoreLine {
  /** From the top of the project. */
  file: string;
  line: string;
  /** The tool that would otherwise take the store in. */
  tool: string;
}

const IGNORES_STORE = /^(?:\*\*)?\/?\.lerim(?:\/\*{0,2})?\s*$/m;

/** The lines that the project at `worktree` lacks. A tracked store is meant to travel with the code. */
export function missingIgnoreLines(worktree: string, layout: Layout): IgnoreLine[] {
  const names = namesIn(worktree);
  const text = (name: string): string => readText(join(worktree, name)) ?? "";
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const wanted: IgnoreLine[] = [];
  const want = (tool: string, file: string, line = STORE_FOLDER): void => void wanted.push({ file, line, tool });
  if (layout === "own" && /\bhatchling\b/.test(text("pyproject.toml"))) want("hatchling", ".gitignore");
  if (
    layout === "own" &&
    has(/^(?:docker|container)file\b|\.dockerfile$|^\.dockerignore$|^(?:docker-)?compose\.ya?ml$/i)
  ) {
    // One named after a Dockerfile is read in place of the general one.
    for (const file of new Set([".dockerignore", ...names.filter((name) => name.endsWith(".dockerignore"))]))
      want("Docker", file, `**/${STORE_FOLDER}`);
  }
  // Memories keep their writers' text, so they cannot be made to suit a formatter.
  if (has(/^\.?prettier/) || /prettier/.test(text("package.json") + text(".pre-commit-config.yaml")))
    want("Prettier", ".prettierignore");
  return wanted.filter(({ file }) => !IGNORES_STORE.test(text(file)));
}

/** Adds each line at the end of its file, where no earlier pattern can undo it. */
export function addIgnoreLines(worktree: string, lines: readonly IgnoreLine[]): void {
  for (const { file: relative, line } of lines) {
    try {
      const file = readSettings({ base: worktree, relative }, true);
      const text = file.text ?? "";
      if (IGNORES_STORE.test(text)) continue;
      const eol = lineEnding(text);
      writeSettings([{ file, text: `${text}${!text || text.endsWith("\n") ? "" : eol}${line}${eol}` }]);
    } catch (error) {
      throw error instanceof SettingsFault ? error.in(join(worktree, relative)) : error;
    }
  }
}

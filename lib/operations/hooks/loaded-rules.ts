/** The rules that an agent reads by itself when it starts. */
import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { importedFrom } from "../../model/importers/rules/rule-source.js";
import { includesIn } from "../../model/importers/rules/rules-files.js";
import { cached } from "../../model/lists.js";
import { type Entry, isMemory } from "../../storage/snapshot/entry.js";
import type { Session } from "../core/session.js";

/** Files and folders from the project's root, or from the home folder. Of `A|B`, the first that exists. */
const LOADED: Record<string, string[] | undefined> = {
  "claude-code": [
    "CLAUDE.md",
    ".claude/CLAUDE.md",
    "CLAUDE.local.md",
    ".claude/rules",
    "~/.claude/CLAUDE.md",
    "~/.claude/rules",
  ],
  codex: ["AGENTS.override.md|AGENTS.md", "~/.codex/AGENTS.md"],
  cursor: ["AGENTS.md", ".cursorrules", ".cursor/rules"],
  gemini: ["GEMINI.md", "~/.gemini/GEMINI.md"],
  opencode: ["AGENTS.md|CLAUDE.md"],
};
const FOLLOW_INCLUDES = ["claude-code", "gemini"];
const MOST_BYTES = 256 * 1024;
const MOST_FILES = 200;

function letters(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

function loadedText({ worktree, environment }: Session, agent: string): string {
  const at = (name: string): string =>
    name.startsWith("~/") ? join(environment.home, name.slice(2)) : join(worktree, name);
  const paths = new Set((LOADED[agent] ?? []).flatMap((names) => names.split("|").map(at).find(fs.existsSync) ?? []));
  let all = "";
  for (const path of paths) {
    if (paths.size > MOST_FILES || all.length > MOST_BYTES) break;
    try {
      const stat = fs.statSync(path);
      if (stat.isDirectory()) for (const name of fs.readdirSync(path)) paths.add(join(path, name));
      if (!stat.isFile() || stat.size > MOST_BYTES) continue;
      const text = fs.readFileSync(path, "utf8");
      if (/[\\/]\.cursor[\\/]rules[\\/]/.test(path) && !/^alwaysApply: *true/im.test(text)) continue;
      all += letters(`${basename(dirname(path))} ${basename(path)} ${text}`);
      if (FOLLOW_INCLUDES.includes(agent))
        for (const name of includesIn(text)) paths.add(name.startsWith("~/") ? at(name) : resolve(dirname(path), name));
    } catch {
      // What cannot be read here, the agent has not read either.
    }
  }
  return all;
}

/**
 * Tells whether an imported memory is in a file that this agent loads. The text decides, not the source: a rule may
 * reach the agent through a copy or a link, and may have left its file since.
 */
export function loadedBy(session: Session, agent = ""): (entry: Entry) => boolean {
  const texts = new Map<string, string>();
  return (entry) => {
    if (!LOADED[agent] || !isMemory(entry) || !importedFrom(entry.record.source)) return false;
    const text = cached(texts, agent, () => loadedText(session, agent));
    // Its headings and lead-ins stand elsewhere in the file.
    return text !== "" && entry.record.body.split(/[:：.!?>…\n]/).every((piece) => text.includes(letters(piece)));
  };
}

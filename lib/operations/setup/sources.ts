import { join, relative } from "node:path";
import { isDecisionSource } from "../../model/importers/decision-paths.js";
import { isPersonalFile } from "../../model/importers/personal-files.js";
import { isRulesFile } from "../../model/importers/rules/rules-files.js";
import { namesIn, statOf } from "../../storage/files.js";
import { findCheckout, realPath } from "../../storage/location/locate.js";
import { pathOf } from "../connect/agent.js";
import { claudeCode } from "../connect/agents/claude-code.js";
import type { Session } from "../core/session.js";

/** What there is to import. Paths in the project are from its top. */
export interface Sources {
  rules: string[];
  decisions: string[];
  /** What other tools keep in the repository, for the team. */
  memory: string[];
  /** What is one person's, such as an agent's own memory of this project. */
  private: string[];
}

/** Others' code, test data and stores hold such files too, and they are not this project's word. */
const NOT_OURS = /(?:^|\/)(?:\.lerim|node_modules|vendor|third[-_]party|testdata|(?:__)?fixtures(?:__)?)\//i;
const TOOL_MEMORY = /(?:^|\/)(?:\.serena\/memories|memory-bank)\/.+\.md$|(?:^|\/)memory\.jsonl$/i;
const AGENT_MEMORY = /(?:^|\/)\.claude\/agent-memory(?:-local)?\/.+\.md$/;

function kindOf(file: string): keyof Sources | null {
  if (NOT_OURS.test(file)) return null;
  if (AGENT_MEMORY.test(file)) return "private";
  const kind = isRulesFile(file)
    ? "rules"
    : isDecisionSource(file)
      ? "decisions"
      : TOOL_MEMORY.test(file)
        ? "memory"
        : null;
  return kind && isPersonalFile(`/${file}`) ? "private" : kind;
}

/** Claude Code names a project by its main checkout's path, with a dash for all but letters and digits. */
function claudeMemory({ environment, worktree }: Session): string[] {
  const slug = (findCheckout(worktree)?.main ?? worktree).replace(/[^a-z\d]/gi, "-");
  const folder = join(pathOf(claudeCode.home(environment)), "projects", slug, "memory");
  return namesIn(folder).some((name) => name.endsWith(".md")) ? [folder] : [];
}

/** Sorts git's list of the project's files. A symlink counts only if it leads to another file of that list. */
export function findSources(session: Session, files: readonly string[]): Sources {
  const { worktree } = session;
  const listed = new Set(files);
  const sources: Sources = { rules: [], decisions: [], memory: [], private: claudeMemory(session) };
  for (const file of [...listed].sort()) {
    const kind = kindOf(file);
    if (!kind) continue;
    const real = realPath(join(worktree, file));
    const target = relative(worktree, real).replaceAll("\\", "/");
    if (statOf(real)?.isFile() && listed.has(target) && (target === file || !kindOf(target))) sources[kind].push(file);
  }
  return sources;
}

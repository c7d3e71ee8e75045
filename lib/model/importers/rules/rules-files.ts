/** Where agents look for rules. A path has forward slashes, and is absolute or from the project's root. */

const NAMED = /(?:^|\/)(?:(?:AGENTS?|CLAUDE|GEMINI)(?:\.(?:local|override))?\.md|\.(?:cursor|windsurf|cline)rules)$/i;
const IN_FOLDER =
  /(?:^|\/)(?:(?:\.(?:claude|cursor|windsurf)\/rules|\.clinerules)\/.+\.mdc?|\.github\/(?:copilot-instructions|instructions\/.+\.instructions)\.md)$/i;
/** Cline keeps these beside its rules, and runs them only on request. */
const NOT_RULES = /(?:^|\/)\.clinerules\/(?:workflows|hooks|skills)\//i;

/** Whether an agent reads its rules from a file of this path. */
export function isRulesFile(path: string): boolean {
  return (NAMED.test(path) || IN_FOLDER.test(path)) && !NOT_RULES.test(path);
}

/** Where agents look for rules. A path has forward slashes, and is from the project's root unless it is absolute. */

const NAME = String.raw`(?:(?:AGENTS?|CLAUDE|GEMINI)(?:\.(?:local|override))?\.(?:md|MD)|\.(?:cursor|windsurf|cline)rules)$`;
const NAMED = new RegExp(`(?:^|/)${NAME}`);
/** Only at the root: further down, `agents.md` is a page about agents. */
const NAMED_IN_ANY_CASE = new RegExp(`^${NAME}`, "i");
const IN_FOLDER =
  /(?:^|\/)(?:(?:\.(?:claude|cursor|windsurf)\/rules|\.clinerules)\/.+\.mdc?|\.github\/(?:copilot-instructions|instructions\/.+\.instructions)\.md)$/i;
/** Cline keeps these beside its rules, and runs them only on request. */
const NOT_RULES = /(?:^|\/)\.clinerules\/(?:workflows|hooks|skills)\//i;

/** Whether an agent reads its rules from a file of this path. */
export function isRulesFile(path: string): boolean {
  return [NAMED, NAMED_IN_ANY_CASE, IN_FOLDER].some((form) => form.test(path)) && !NOT_RULES.test(path);
}

export function isCursorRule(path: string): boolean {
  return /\.(?:mdc|cursorrules)$|(?:^|\/)\.cursor\/rules\//i.test(path);
}

/** The folder for which the rules file at this path of the project speaks. Empty for the root. */
export function governedFolder(path: string): string {
  return path.replace(IN_FOLDER.test(path) ? IN_FOLDER : /(?:(?:^|\/)\.(?:claude|gemini|codex))?(?:^|\/)[^/]*$/, "");
}

/** The format in which `lerim export` wrote the file that starts with this text; undefined for any other file. */
export function exportedAs(text: string): string | undefined {
  return /^\s*(?:---\r?\n(?:(?!---).*\r?\n)*---\s*)?<!-- lerim export --format ([\w-]+)/.exec(text)?.[1];
}

/** The markdown files that a text includes with `@path`, as written. Code and comments include nothing. */
export function includesIn(text: string): string[] {
  const prose = text.replace(
    /^ *(```|~~~)[\s\S]*?(?:^ *\1|$(?![\s\S]))|<!--[\s\S]*?(?:-->|$(?![\s\S]))|`[^`\n]*`/gm,
    "",
  );
  return Array.from(prose.matchAll(/(?<!\S)@((?:\\ |[^\s@]){1,300}\.mdc?)(?![\w/-])/gi), ([, path]) =>
    path.replaceAll("\\ ", " "),
  );
}

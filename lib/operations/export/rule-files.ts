/** Path-scoped rule files, in the spelling of the agent whose folder they go to. */
import { join } from "node:path";
import { slugOf } from "../../model/format/paths.js";
import { addTo } from "../../model/lists.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { statOf } from "../../storage/files.js";
import { marker, page, type Section, sectionText } from "./markdown.js";

export const RULE_PREFIX = "lerim-";

interface Spelling {
  extension: string;
  /** No globs means always. */
  frontMatter: (globs: readonly string[]) => string[];
}

const CLAUDE_CODE: Spelling = {
  extension: ".md",
  frontMatter: (globs) => (globs.length ? ["paths:", ...globs.map((glob) => `  - ${JSON.stringify(glob)}`)] : []),
};
// Cursor reads the rest of the line as it stands, so quotes would become part of a glob.
const CURSOR: Spelling = {
  extension: ".mdc",
  frontMatter: (globs) => [...(globs.length ? [`globs: ${commaList(globs)}`] : []), `alwaysApply: ${!globs.length}`],
};
const COPILOT: Spelling = {
  extension: ".instructions.md",
  frontMatter: (globs) => [`applyTo: ${JSON.stringify(commaList(globs) || "**")}`],
};

const MOST_ALTERNATIVES = 64;

/** A comma inside braces would split its glob, so braces are spelled out; past a limit, as a wildcard. */
function commaList(globs: readonly string[]): string {
  const spelled = (glob: string, room: number): string[] => {
    const [, before, choices, after] = /^(.*)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
    if (choices === undefined) return [glob];
    const parts = choices.split(",").length > room ? ["*"] : choices.split(",");
    return parts.flatMap((part) => spelled(before + part + after, room / parts.length));
  };
  return globs.flatMap((glob) => spelled(glob, MOST_ALTERNATIVES)).join(",");
}

/** Says outright what `applies` leaves understood: any depth for `*.proto`, and all below a folder. */
function plainGlobs(glob: string, worktree: string): string[] {
  if (/[*?]/.test(glob) && !glob.includes("/")) return [`**/${glob}`];
  if (/\*[^/]*$/.test(glob)) return [glob];
  const stat = statOf(join(worktree, glob));
  return stat ? [stat.isDirectory() ? `${glob}/**` : glob] : [glob, `${glob}/**`];
}

/** The text of each file, by its name. What is tied to no path shares one file, which is always loaded. */
export function ruleFiles(all: readonly Section[], folder: string, worktree: string): Map<string, string> {
  const { extension, frontMatter } = /[/\\]\.cursor[/\\]rules([/\\]|$)/i.test(folder)
    ? CURSOR
    : /[/\\]\.github[/\\]instructions([/\\]|$)/i.test(folder)
      ? COPILOT
      : CLAUDE_CODE;
  const groups = new Map<string, Section[]>();
  for (const section of all) addTo(groups, section.applies.join("\n"), section);
  return new Map(
    Array.from(groups, ([key, group]) => {
      const globs = group[0].applies.filter((glob) => glob[0] !== "!");
      const keys = frontMatter(globs.flatMap((glob) => plainGlobs(glob, worktree)));
      const stem = key ? `${slugOf(globs.join(" "))}-${sha1Hex(key).slice(0, 8)}` : "everywhere";
      const head = keys.length ? [["---", ...keys, "---"].join("\n")] : [];
      return [RULE_PREFIX + stem + extension, page([...head, marker("rules"), ...group.map(sectionText)])];
    }),
  );
}

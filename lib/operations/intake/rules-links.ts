/** Follows the symlinks and `@includes` of rules files. A repository's files choose these, so they reach only what it shares. */
import fs from "node:fs";
import { posix } from "node:path";
import { isPersonalFile } from "../../model/importers/personal-files.js";
import { includesIn, isRulesFile } from "../../model/importers/rules/rules-files.js";
import type { Skipped, SourceFile } from "../../model/importers/source.js";
import { ignoredBelow } from "../../storage/git/ignored.js";
import type { Environment } from "../../storage/location/environment.js";
import { realPath } from "../../storage/location/locate.js";

/** Claude Code follows this many. */
const MOST_HOPS = 5;
const MOST_BYTES = 16 * 1024 * 1024;

/** The path from `root`, or null for one outside it. Both have forward slashes. */
export function pathBelow(root: string, path: string): string | null {
  return path.startsWith(`${root}/`) ? path.slice(root.length + 1) : null;
}

/** Marks the project's rules files among `files` with `loadedAs`, and adds what they and the `links` lead to, once. */
export async function followRules(
  environment: Environment,
  root: string,
  files: Map<string, SourceFile>,
  links: readonly string[],
): Promise<Skipped[]> {
  const skipped: Skipped[] = [];
  const included = ({ path, bytes, loadedAs }: SourceFile): { path: string; loadedAs?: string; isLink?: boolean }[] =>
    isPersonalFile(path)
      ? []
      : includesIn(new TextDecoder().decode(bytes)).map((name) => ({
          path: /^[~/]/.test(name) ? name : posix.join(posix.dirname(path), name),
          loadedAs,
        }));
  for (const file of files.values()) {
    const inside = pathBelow(root, file.path);
    if (inside && isRulesFile(inside)) file.loadedAs = inside;
  }
  let wanted = [
    ...links.map((path) => ({ path, loadedAs: pathBelow(root, path) ?? undefined, isLink: true })),
    ...[...files.values()].filter(({ loadedAs }) => loadedAs).flatMap(included),
  ];
  for (let hop = 0; hop <= MOST_HOPS && wanted.length; hop++) {
    const found = wanted.map((link) => ({
      ...link,
      real: fs.existsSync(link.path) ? realPath(link.path).replaceAll("\\", "/") : "",
    }));
    const inside = found.map(({ real }) => real).filter((real) => pathBelow(root, real) && !files.has(real));
    const ignored = await ignoredBelow(environment, root, inside);
    wanted = [];
    for (const { path, real, loadedAs, isLink } of found) {
      if (files.get(real)?.loadedAs) continue;
      const own = pathBelow(root, real);
      const fault = faultOf(path, real, own, ignored);
      if (fault || !own) {
        skipped.push({
          path,
          reason: `${isLink ? "It is a symlink" : "A rules file includes it"}, but ${fault}. It is not followed.`,
        });
        continue;
      }
      const file = { path: real, bytes: fs.readFileSync(real), loadedAs: isRulesFile(own) ? own : loadedAs };
      files.set(real, file);
      wanted.push(...included(file));
    }
  }
  return skipped;
}

function faultOf(path: string, real: string, own: string | null, ignored: ReadonlySet<string>): string | null {
  if (!real && path[0] !== "~") return "there is no such file";
  if (!own || /(?:^|\/)\.(?:git|lerim)\//i.test(own)) return "it leads out of the project";
  if (ignored.has(real)) return "git ignores the file";
  if (isPersonalFile(real) || isPersonalFile(path)) return "the file is personal";
  const stat = fs.statSync(real);
  if (!stat.isFile() || !(isRulesFile(own) || /\.(?:mdc?|markdown|txt)$/i.test(own)))
    return "it leads to no markdown file";
  return stat.size > MOST_BYTES ? "the file is too large" : null;
}

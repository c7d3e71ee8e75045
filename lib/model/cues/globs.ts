/** The globs of `applies`. They start at the project's root, and a name with no wildcard covers all below it. */
import picomatch from "picomatch/posix.js";
import { type Cue, KEY } from "./cue.js";
import { baseOf, globFault, isEverywhere, ONE_FILE, tidyGlob } from "./glob-text.js";

const OPTIONS = { dot: true, noextglob: true, nonegate: true };

function patternOf(glob: string): string {
  // As in .gitignore, `*.proto` means at any depth.
  const anchored = glob.includes("/") || !/[*?]/.test(glob) ? glob : `**/${glob}`;
  // Routes such as `(shop)/[id]` hold brackets that are part of the name. A range such as `[a-z]` stays one.
  const literal = anchored
    .replace(/(?<!\\)[()|]/g, "\\$&")
    .replace(/(?<!\\)\[(\[?[\w.]{2,}\]?)\]/g, (all) => all.replace(/[[\]]/g, "\\$&"));
  const pattern = picomatch.makeRe(literal, OPTIONS).source;
  return /\*$|\*[^/]*$/.test(glob) ? pattern : `${pattern}|${picomatch.makeRe(`${literal}/**`, OPTIONS).source}`;
}

/** Counts the names that a glob fixes. This ranks globs as counting their files would, and needs no list of files. */
function narrownessOf(glob: string): number {
  const parts = glob.split("/");
  const last = parts[parts.length - 1];
  const isWild = (part: string): boolean => /[*?]/.test(part);
  if (!isWild(glob) && last.includes(".")) return ONE_FILE;
  const fixed = parts.filter((part) => !isWild(part)).length;
  const namesFile = isWild(last) ? /[^*?]/.test(last.replace(/\.[\w{},]+$/, "")) : isWild(glob);
  return Math.min(ONE_FILE - 0.5, fixed + Number(namesFile) + (glob.includes("**") ? 0 : 0.5));
}

/** A cue for each usable glob. One that starts with `!` takes its files out of the others. */
export function globCues(written: readonly string[], from: Cue["from"]): Cue[] {
  const globs = written.map(tidyGlob).filter((glob) => !globFault(glob));
  const excluded = globs.filter((glob) => glob[0] === "!").map((glob) => `(?!${patternOf(glob.slice(1))})`);
  return globs
    .filter((glob) => !isEverywhere([glob]))
    .map((glob) => {
      // Looking for the longest fixed piece spares compiling most patterns.
      const pieces = glob.replace(/\{.*\}|\[.*\]/s, "*").split(/[*?/\\]/);
      const piece = pieces.reduce((longest, next) => (next.length > longest.length ? next : longest));
      const test = [piece, `^${excluded.join("")}(?:${patternOf(glob)})`];
      return {
        key: KEY.path(baseOf(glob).replace(/\/?[^/]*\\.*/s, "")),
        from,
        written: glob,
        narrowness: narrownessOf(glob),
        test,
      };
    });
}

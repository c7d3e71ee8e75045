import { globFault, isEverywhere, splitGlobs, tidyGlob } from "../../cues/glob-text.js";
import type { KeyValues } from "../../format/key-values.js";
import type { Draft } from "../../record/records.js";
import { oneLine } from "../../text/plain-text.js";
import { skip } from "../source.js";

const LONGEST_GLOBS = 4000;
const LONGEST_WHEN = 160;

/** Whether they were a YAML list, something like one, or bare patterns with commas. */
function globsOf(fields: KeyValues): string[] {
  const items = ["paths", "globs", "applyto"].flatMap((key) => fields.value(key) ?? []);
  if (!items.every((item) => typeof item === "string")) skip("Its globs are not a list of patterns.");
  if (items.join().length > LONGEST_GLOBS) skip(`Its globs are over ${LONGEST_GLOBS} characters.`);
  return items
    .flatMap((item) =>
      splitGlobs(
        item
          .replace(/^\[(["'*\s].*|.*,.*|)\]$|^- /, "$1")
          .replaceAll(" - ", ",")
          .replace(/["'`]/g, ""),
      ),
    )
    .map(tidyGlob);
}

function below(folder: string, glob: string): string {
  const [not, path] = glob[0] === "!" ? ["!", glob.slice(1)] : ["", glob];
  if (!folder || path.startsWith(`${folder}/`)) return glob;
  return `${not}${folder}/${path.includes("/") || !path.includes("*") || path === "**" ? "" : "**/"}${path}`;
}

/** The cues that a rules file's front matter and its folder give to each of its rules. The last block counts first. */
export function scopeOf(blocks: readonly KeyValues[], folder: string): Pick<Draft, "applies" | "pinned" | "when"> {
  const hint = (key: string): string => blocks.map((fields) => fields.hint(key)).findLast(Boolean) ?? "";
  const written = blocks.map(globsOf).findLast(({ length }) => length) ?? [];
  const isAlways =
    /^(?:true|yes)$/i.test(hint("alwaysapply")) ||
    /^always_on$/i.test(hint("trigger")) ||
    (hint("applyto") !== "" && isEverywhere(written));
  const globs = isAlways ? [] : written;
  for (const glob of globs) if (globFault(glob)) skip(`The glob "${glob}" ${globFault(glob)}.`);
  const scoped = isEverywhere(globs) ? [...(folder ? ["**"] : []), ...globs.filter((glob) => glob[0] === "!")] : globs;
  const description = oneLine(hint("description"), LONGEST_WHEN);
  return {
    ...(scoped.length > 0 && { applies: scoped.map((glob) => below(folder, glob)) }),
    ...(isAlways && !folder && { pinned: true }),
    ...(description && !isAlways && { when: [description] }),
  };
}

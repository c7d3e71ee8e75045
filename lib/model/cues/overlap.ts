/** How the `applies` of two memories stand to each other, as far as the spelling of their globs tells. */
import { baseOf, isEverywhere } from "./glob-text.js";

type Globs = readonly string[] | undefined;

function included(globs: Globs = []): string[] {
  return globs.filter((glob) => glob[0] !== "!");
}

function isWithin(path: string, folder: string): boolean {
  return !folder || `${path}/`.startsWith(`${folder}/`);
}

/** The text that every match ends in. A name with no extension may be a folder, and so has none. */
function endingOf(glob: string): string {
  return /\.\w+$/.exec(glob)?.[0] ?? "";
}

function mayOverlap(a: string, b: string): boolean {
  const [first, second] = [endingOf(a), endingOf(b)];
  if (first && second && first !== second && a.includes("*") && b.includes("*")) return false;
  return isWithin(baseOf(a), baseOf(b)) || isWithin(baseOf(b), baseOf(a));
}

/** Whether no file can be under both. */
export function areApart(a: Globs, b: Globs): boolean {
  if (isEverywhere(a) || isEverywhere(b)) return false;
  return !included(a).some((ours) => included(b).some((theirs) => mayOverlap(ours, theirs)));
}

/** Whether `wide` names every file that `narrow` does. Exclusions are not weighed. */
export function covers(wide: Globs, narrow: Globs): boolean {
  if (isEverywhere(wide) || isEverywhere(narrow)) return isEverywhere(wide);
  const holds = (outer: string, inner: string): boolean =>
    outer === inner || (outer.replace(/\/\*\*$/, "") === baseOf(outer) && isWithin(baseOf(inner), baseOf(outer)));
  return included(narrow).every((inner) => included(wide).some((outer) => holds(outer, inner)));
}

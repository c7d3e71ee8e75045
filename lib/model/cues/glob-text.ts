/** What can be told of a glob from its spelling, without loading the glob library. */

/** Each wildcard multiplies the time that a failing match can take. */
const MOST_WILDCARDS = 8;
/** The narrowness of a glob that names one file. Any other has less. */
export const ONE_FILE = 5;

/** The globs of `a/**, b/*.{c,h}`. */
export function splitGlobs(text: string): string[] {
  return text
    .split(/,(?![^{}]*\})/)
    .map((glob) => glob.trim())
    .filter(Boolean);
}

/** A glob without the spellings that change nothing: `./`, a leading or closing slash, and Windows' separators. */
export function tidyGlob(glob: string): string {
  const [, not, path] = /^(!?)(.*)$/s.exec(glob.replace(/\\(?![[\]{}()])/g, "/")) as string[];
  return not + (path.replace(/^(\.?\/)+|\/+$/g, "").replace(/^\.$/, "") || "**");
}

/** Why a tidy glob cannot be used, if so. */
export function globFault(glob: string): string | null {
  if (/(^!?|\/)\.\.(\/|$)|^!?([a-z]:|~)\//i.test(glob)) return "leads out of the project";
  if ((glob.match(/\*+|\{/g)?.length ?? 0) > MOST_WILDCARDS) return `has more than ${MOST_WILDCARDS} wildcards`;
  return null;
}

/** Whether these globs say nothing of where a memory holds. */
export function isEverywhere(globs: readonly string[] = []): boolean {
  return globs.every((glob) => glob[0] === "!") || globs.some((glob) => /^\*\*(\/\*+)?$|^\*$/.test(glob));
}

/** The folder or file before a glob's first wildcard. */
export function baseOf(glob: string): string {
  return /[*?{[]/.test(glob) ? glob.replace(/\/?[^/]*[*?{[].*/s, "") : glob;
}

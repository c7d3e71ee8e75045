import { folderOf, stemOf } from "../format/paths.js";

const LOG_FOLDER =
  /(?:^|[-_./])(?:m?adrs?|decisions|decision[-_ ]?(?:records?|log))\/(?:(?:\d[^/]*|accepted|proposed|super[sc]eded|rejected|deprecated|archived?|active|drafts?)\/)?$/i;
const LOG_NAME =
  /^(?:(?:architectur(?:e|al)|design|tech(?:nical)?|key|project|product)[-_ ])?(?:decisions|decisions?[-_ ]?(?:log|records?)|adrs?(?:[-_ ]log)?)$/i;
const MARKUP = /\.(?:md|markdown|mdx|rst|adoc|asciidoc)$/i;

export function isInLogFolder(path: string): boolean {
  return LOG_FOLDER.test(folderOf(path));
}

/** Whether a file is named as one that holds many decisions, such as DECISIONS.md. */
export function isNamedAsLog(path: string): boolean {
  return LOG_NAME.test(stemOf(path).replace(MARKUP, ""));
}

export function isMulchPath(path: string): boolean {
  return /(?:^|\/)\.mulch\/expertise\/[^/]+\.jsonl$/i.test(path);
}

/** Whether a project's file holds decisions, by its path alone: a decision record, a one-file log or mulch's records. */
export function isDecisionSource(path: string): boolean {
  return isMulchPath(path) || (MARKUP.test(path) && (isInLogFolder(path) || isNamedAsLog(path)));
}

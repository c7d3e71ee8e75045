import { readDocument } from "../../format/front-matter.js";
import { stemOf } from "../../format/paths.js";
import { refuseConflict, titleFromName } from "../../format/read.js";
import { readText } from "../../format/text.js";
import { splitTags } from "../../record/tags.js";
import { withoutPrivate } from "../../text/private-text.js";
import { isDecisionSource } from "../decision-paths.js";
import { type Format, type SourceFile, type SourceMemory, skip } from "../source.js";
import { governedFolder, isCursorRule, isRulesFile } from "./rules-files.js";
import { scopeOf } from "./scope.js";
import { splitRules } from "./split.js";

const MAX_RULES_BYTES = 16 * 1024 * 1024;

/** The format of a file that holds rules, by `from` or else by its path and the `start` of its text. Null for any other. */
export function rulesFormatOf({ path, loadedAs }: SourceFile, start: string, from?: Format): Format | null {
  if (from) return from === "rules" || from === "cursor-rules" ? from : null;
  if (isCursorRule(path) || /^---\r?\n(?:(?!---).*\r?\n)*?alwaysApply:/i.test(start)) return "cursor-rules";
  // A decision record that a rules file includes keeps its standing.
  return isRulesFile(path) || (loadedAs && !isDecisionSource(path)) ? "rules" : null;
}

/** The rules of one file; none if it is empty. Throws a LerimError for one that is too large or unreadable. */
export function readRules({ path, bytes, loadedAs }: SourceFile): SourceMemory[] {
  if (bytes.length > MAX_RULES_BYTES) skip(`The file is over ${MAX_RULES_BYTES / 1024 / 1024} MB. Split it.`);
  const outer = readDocument(withoutPrivate(readText(bytes)), true);
  // Cursor's editor puts a second, often blank, block of front matter above one that an agent wrote.
  const isTwice = /^---\n(?:description|globs|alwaysApply):/i.test(outer.body);
  const document = isTwice ? readDocument("\n".repeat(outer.bodyLine - 1) + outer.body, true) : outer;
  refuseConflict(document);
  const { fields, body, bodyLine } = document;
  const labels = {
    ...scopeOf([outer.fields, fields], governedFolder(loadedAs ?? "")),
    kind: fields.hint("kind") ?? (isCursorRule(path) ? "preference" : undefined),
    tags: [fields.value("tags")].flat().flatMap((tag) => (typeof tag === "string" ? splitTags(tag) : [])),
  };
  const isOnTopic = /\/(?:rules|instructions|\.clinerules)\//.test(loadedAs ?? path) || /\.mdc$/i.test(path);
  const name = isOnTopic ? titleFromName(stemOf(path.replace(/\/RULE\.md$|\.instructions(?=\.md$)/, ""))) : "";
  return splitRules(body || (fields.hint("description") ?? ""), bodyLine, fields.hint("title") ?? name).map((rule) => ({
    path,
    key: "",
    isRule: true,
    line: rule.line,
    draft: { ...labels, body: rule.body },
  }));
}

import { readDocument } from "../format/front-matter.js";
import { stemOf } from "../format/paths.js";
import { titleFromName } from "../format/read.js";
import { oneLine } from "../text/plain-text.js";
import { readNote } from "./markdown-note.js";
import { outlineOf } from "./outline.js";
import type { SourceMemory } from "./source.js";
import { openingHeading, type SourceDocument } from "./source-document.js";

const LONGEST_TITLE = 160;

export function isRulePath(path: string): boolean {
  return /\.(?:mdc|cursorrules)$/i.test(path) || /\/\.cursor\/rules\//i.test(path);
}

export function readCursorRule(file: SourceDocument): SourceMemory {
  const markdown = innermost(file);
  const note = readNote(markdown);
  const description = oneLine(markdown.fields.hint("description") ?? "", LONGEST_TITLE);
  const name = /\.cursorrules$/i.test(markdown.path)
    ? "Cursor rules"
    : titleFromName(stemOf(markdown.path.replace(/\/RULE\.md$/, "")));
  const title = markdown.fields.text("title") ?? (openingHeading(markdown) || description || name);
  const globs = globsOf(markdown) || globsOf(file);
  const isScoped = globs !== "" && !/^true$/i.test(markdown.fields.hint("alwaysapply") ?? "");
  const body = isScoped ? `${note.draft.body}\n\nApplies to: \`${globs}\`` : note.draft.body;
  return { ...note, draft: { ...note.draft, title, body, kind: "preference" } };
}

/** Cursor's editor puts a second, often blank, block of front matter above one that an agent wrote. */
function innermost(markdown: SourceDocument): SourceDocument {
  if (!/^---\n(?:description|globs|alwaysApply):/i.test(markdown.body)) return markdown;
  const inner = readDocument("\n".repeat(markdown.bodyLine - 1) + markdown.body, true);
  return { ...markdown, ...inner, sections: outlineOf(inner.body, inner.bodyLine) };
}

/** As one line, whether they were a YAML list, something like one, or bare patterns with commas. */
function globsOf({ fields }: SourceDocument): string {
  const items = [fields.value("globs")].flat().filter((item) => typeof item === "string");
  return items
    .join(", ")
    .replace(/^\[(.*)\]$|^- /, "$1")
    .replaceAll(" - ", ", ")
    .replace(/["'`]/g, "")
    .trim();
}

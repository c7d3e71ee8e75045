import { readDocument } from "../format/front-matter.js";
import { stemOf } from "../format/paths.js";
import { titleFromName } from "../format/read.js";
import { oneLine } from "../plain-text.js";
import { readNote } from "./markdown-note.js";
import { outlineOf } from "./outline.js";
import { openingHeading, type Page } from "./page.js";
import type { SourceMemory } from "./source.js";

const LONGEST_TITLE = 160;

export function isRulePath(path: string): boolean {
  return /\.(?:mdc|cursorrules)$/i.test(path) || /\/\.cursor\/rules\//i.test(path);
}

export function readCursorRule(file: Page): SourceMemory {
  const page = innermost(file);
  const note = readNote(page);
  const description = oneLine(page.fields.hint("description") ?? "", LONGEST_TITLE);
  const name = /\.cursorrules$/i.test(page.path)
    ? "Cursor rules"
    : titleFromName(stemOf(page.path.replace(/\/RULE\.md$/, "")));
  const title = page.fields.text("title") ?? (openingHeading(page) || description || name);
  const globs = globsOf(page) || globsOf(file);
  const isScoped = globs !== "" && !/^true$/i.test(page.fields.hint("alwaysapply") ?? "");
  const body = isScoped ? `${note.draft.body}\n\nApplies to: \`${globs}\`` : note.draft.body;
  return { ...note, draft: { ...note.draft, title, body, kind: "preference" } };
}

/** Cursor's editor puts a second, often blank, block of front matter above one that an agent wrote. */
function innermost(page: Page): Page {
  if (!/^---\n(?:description|globs|alwaysApply):/i.test(page.body)) return page;
  const inner = readDocument("\n".repeat(page.bodyLine - 1) + page.body, true);
  return { ...page, ...inner, sections: outlineOf(inner.body, inner.bodyLine) };
}

/** As one line, whether they were a YAML list, something like one, or bare patterns with commas. */
function globsOf({ fields }: Page): string {
  const items = [fields.value("globs")].flat().filter((item) => typeof item === "string");
  return items
    .join(", ")
    .replace(/^\[(.*)\]$|^- /, "$1")
    .replaceAll(" - ", ", ")
    .replace(/["'`]/g, "")
    .trim();
}

import { stemOf } from "../format/paths.js";
import { noteType } from "../format/read.js";
import { counted } from "../text/plain-text.js";
import { readNote } from "./markdown-note.js";
import { type SourceMemory, skip } from "./source.js";
import type { SourceDocument } from "./source-document.js";

const TYPE = /^(?:user|feedback|project|reference)$/;
/** A list item or table row that leads with a link to a note. */
const POINTER =
  /^\s*(?:[-*+|]|\d+\.)?[^\p{L}\d[]{0,8}(?:\[[^[\]]*\]\((?!https?:)[^()]*\.md\)|\[\[[^[\]]+\]\]|(?:user|feedback|project|reference)_[\w-]+\.md\b)/iu;

export function isMemoryIndex({ path }: SourceDocument): boolean {
  return stemOf(path) === "MEMORY" || /\/memory\/(?:memory|index)\.md$/i.test(path);
}

export function isClaudeMemory(markdown: SourceDocument): boolean {
  const type = noteType(markdown.fields) ?? "";
  return isMemoryIndex(markdown) || type === "user" || (TYPE.test(type) && markdown.fields.hint("name") !== null);
}

export function readClaudeMemory(markdown: SourceDocument): SourceMemory {
  const note = readNote(isMemoryIndex(markdown) ? withoutPointers(markdown) : markdown);
  const prefix = stemOf(markdown.path).toLowerCase().split("_")[0];
  const type = noteType(markdown.fields) ?? (TYPE.test(prefix) ? prefix : undefined);
  return {
    ...note,
    draft: { ...note.draft, kind: type ?? note.draft.kind },
    personal: type === "user",
    agentsOwn: true,
  };
}

/** MEMORY.md is an index in newer folders and holds the notes themselves in older ones. */
function withoutPointers(markdown: SourceDocument): SourceDocument {
  const lines = markdown.sections.flatMap((section) => section.lines).filter(({ text }) => /[\p{L}\d]/u.test(text));
  const pointers = new Set(lines.filter(({ text }) => POINTER.test(text)).map(({ line }) => line));
  const others = lines.filter(({ line }) => !pointers.has(line));
  if (others.length === 0) skip("It is the index of the notes, and not one of them.");
  if (others.length < pointers.size) {
    skip(
      `It is the index of the notes, but has ${counted(others.length, "line")} of other text, from line ${others[0].line}. ` +
        "To keep that, import this file with --from markdown.",
    );
  }
  // A pointer sums up its note, which may be a personal one.
  const kept = markdown.body.split("\n").filter((_, index) => !pointers.has(markdown.bodyLine + index));
  return { ...markdown, body: kept.join("\n") };
}

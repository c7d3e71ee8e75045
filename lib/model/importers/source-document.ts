import { type Document, readDocument } from "../format/front-matter.js";
import { refuseConflict } from "../format/read.js";
import { readText } from "../format/text.js";
import { MAX_FILE_BYTES } from "../record/limits.js";
import { withoutPrivate } from "../text/private-text.js";
import { type Metadata, metadataOf } from "./metadata.js";
import { asMarkdown } from "./other-markup.js";
import { type Section, sectionsOf } from "./sections.js";
import { type SourceFile, skip } from "./source.js";

/** A markdown file, parsed once for the guess of its format and for its reader. */
export interface SourceDocument extends Document {
  path: string;
  sections: Section[];
  metadata: Metadata;
}

/** Throws a LerimError for a file that is empty, too large or unreadable. `loose` is as in `readDocument`. */
export function readSourceDocument({ path, bytes }: SourceFile, loose: boolean): SourceDocument {
  if (bytes.length > MAX_FILE_BYTES) skip(`The file is over ${MAX_FILE_BYTES / 1024} KB. Split it.`);
  const whole = readText(bytes);
  // Before a title or a date is taken from it.
  const text = withoutPrivate(whole);
  if (text.trim() === "") skip(text === whole ? "The file is empty." : "All of it is marked <private>.");
  const document = readDocument(asMarkdown(text, path), loose);
  refuseConflict(document);
  const sections = sectionsOf(document.body, document.bodyLine);
  return { ...document, path, sections, metadata: metadataOf(document.fields, sections) };
}

/** The first heading, unless text comes before it and it only names a later part. */
export function openingHeading({ sections: [preamble, first] }: SourceDocument): string | null {
  return first && (first.level === 1 || preamble.lines.every(({ text }) => text === "")) ? first.heading : null;
}

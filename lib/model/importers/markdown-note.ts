import { stemOf } from "../format/paths.js";
import { isMarkedArchived, titleFromName } from "../format/read.js";
import { splitTags } from "../record/tags.js";
import { standingOf } from "./adr-status.js";
import { type SourceMemory, skip } from "./source.js";
import { openingHeading, type SourceDocument } from "./source-document.js";
import { writtenDate } from "./written-date.js";

/** Other tools put more than words under `tags`. What is not text is no tag. */
export function tagsOf({ fields }: SourceDocument): string[] {
  const value = fields.value("tags");
  if (typeof value === "string") return fields.tags("tags");
  return [value].flat().flatMap((tag) => (typeof tag === "string" ? splitTags(tag) : []));
}

/** Any markdown file, as one memory. The readers of agents' notes and rules start from this. */
export function readNote(markdown: SourceDocument): SourceMemory {
  const { path, fields } = markdown;
  const description = fields.hint("description");
  const title =
    fields.text("title") ?? fields.hint("name") ?? (openingHeading(markdown) || titleFromName(stemOf(path)));
  // A description holds the words that the note was meant to be found by.
  const isNews =
    description !== null && !markdown.body.includes(description) && (description !== title || !markdown.body);
  const body = (isNews ? `${description}\n\n${markdown.body}` : markdown.body).trim() || skip("It has no text.");
  const confidence = /^[\d.,]+ ?%?$/.test(fields.hint("confidence") ?? "") ? fields.fraction("confidence") : null;
  return {
    path,
    key: "",
    draft: {
      title,
      body,
      kind: fields.hint("kind") ?? undefined,
      confidence: confidence ?? undefined,
      tags: tagsOf(markdown),
      created: writtenDate(markdown),
    },
    closed: closingOf(markdown),
  };
}

/** Only front matter closes a note. In its text, "Status: cancelled" is as likely to be what the note reports. */
function closingOf(markdown: SourceDocument): SourceMemory["closed"] {
  if (isMarkedArchived(markdown)) return { why: "archived" };
  const closing = markdown.fields.hint("status") ? standingOf(markdown.metadata).closing : null;
  return closing ? { why: closing.why, at: closing.at } : undefined;
}

import { splitTags } from "../draft.js";
import { stemOf } from "../format/paths.js";
import { isMarkedArchived, titleFromName } from "../format/read.js";
import { standingOf } from "./adr-status.js";
import { openingHeading, type Page } from "./page.js";
import { type SourceMemory, skip } from "./source.js";
import { writtenDate } from "./written-date.js";

/** Other tools put more than words under `tags`. What is not text is no tag. */
export function tagsOf({ fields }: Page): string[] {
  const value = fields.value("tags");
  if (typeof value === "string") return fields.tags("tags");
  return [value].flat().flatMap((tag) => (typeof tag === "string" ? splitTags(tag) : []));
}

/** Any markdown file, as one memory. The readers of agents' notes and rules start from this. */
export function readNote(page: Page): SourceMemory {
  const { path, fields } = page;
  const description = fields.hint("description");
  const title = fields.text("title") ?? fields.hint("name") ?? (openingHeading(page) || titleFromName(stemOf(path)));
  // A description holds the words that the note was meant to be found by.
  const isNews = description !== null && !page.body.includes(description) && (description !== title || !page.body);
  const body = (isNews ? `${description}\n\n${page.body}` : page.body).trim() || skip("It has no text.");
  const confidence = /^[\d.,]+ ?%?$/.test(fields.hint("confidence") ?? "") ? fields.fraction("confidence") : null;
  return {
    path,
    key: "",
    draft: {
      title,
      body,
      kind: fields.hint("kind") ?? undefined,
      confidence: confidence ?? undefined,
      tags: tagsOf(page),
      created: writtenDate(page),
    },
    closed: closingOf(page),
  };
}

/** Only front matter closes a note. In its text, "Status: cancelled" is as likely to be what the note reports. */
function closingOf(page: Page): SourceMemory["closed"] {
  if (isMarkedArchived(page)) return { why: "archived" };
  const closing = page.fields.hint("status") ? standingOf(page.metadata).closing : null;
  return closing ? { why: closing.why, at: closing.at } : undefined;
}

import { Fault } from "../format/fault.js";
import { stemOf } from "../format/paths.js";
import { dateInName, isMarkedArchived, titleFromName } from "../format/read.js";
import { FIELDS, type Status } from "../record/fields.js";
import { MAX_TITLE_LENGTH } from "../record/limits.js";
import type { Draft } from "../record/records.js";
import { distinctTags, splitTags } from "../record/tags.js";
import { shorten } from "../text/markdown.js";
import { type Standing, standingOf } from "./adr-status.js";
import { type SourceMemory, skip } from "./source.js";
import { openingHeading, type SourceDocument } from "./source-document.js";
import { writtenDate } from "./written-date.js";

/** Other tools put more than words under `tags`. What is not text is no tag. */
export function tagsOf({ fields }: SourceDocument): string[] {
  const value = fields.value("tags");
  if (typeof value === "string") return fields.tags("tags");
  return [value].flat().flatMap((tag) => (typeof tag === "string" ? splitTags(tag) : []));
}

const CUT_TITLE_LENGTH = 160;

/** A rejection says so in its title, wherever that is shown. A title too long to store is cut, and opens the body. */
export function titled(given: string, body: string, status?: Status): Pick<Draft, "title" | "body" | "status"> {
  const title = status === "rejected" && !/^rejected:/i.test(given) ? `Rejected: ${given}` : given;
  const text =
    title.length <= MAX_TITLE_LENGTH
      ? { title, body }
      : { title: shorten(title, CUT_TITLE_LENGTH), body: body.includes(given) ? body : `${given}\n\n${body}` };
  return { ...text, ...(status && { status }) };
}

/** The opening heading, unless it is one of the note's sections and the file's name says more. */
function titleOf(markdown: SourceDocument): string {
  const name = titleFromName(stemOf(markdown.path));
  const heading = openingHeading(markdown);
  if (!heading) return name;
  const isPageTitle = markdown.sections.findLastIndex(({ level }) => level === 1) === 1;
  const words = name.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  const isNameIdle = words.every((word) => /^(?:readme|index|notes?|untitled|memory|stdin)$/.test(word));
  return isPageTitle || isNameIdle || words.some((word) => heading.toLowerCase().includes(word)) ? heading : name;
}

/** The note's other names, by which it must be found too. */
function aliasesOf({ fields }: SourceDocument): string[] {
  return [fields.value("aliases"), fields.value("alias")]
    .flat()
    .flatMap((alias) => (typeof alias === "string" ? alias.split(",") : []))
    .map((alias) => shorten(alias.trim(), FIELDS.tags.mostCharacters as number));
}

/** A date in a note's text may be that of anything, so one that cannot be read is passed over. */
function dateOf(markdown: SourceDocument): number | undefined {
  try {
    return writtenDate(markdown);
  } catch (error) {
    if (!(error instanceof Fault) || error.problem.line < markdown.bodyLine) throw error;
    return dateInName(markdown.path) ?? undefined;
  }
}

/** Any markdown file, as one memory. The readers of agents' notes and rules start from this. */
export function readNote(markdown: SourceDocument): SourceMemory {
  const { path, fields } = markdown;
  const description = fields.hint("description");
  const title = fields.text("title") ?? fields.hint("name") ?? titleOf(markdown);
  // A description holds the words that the note was meant to be found by.
  const isNews =
    description !== null && !markdown.body.includes(description) && (description !== title || !markdown.body);
  const body = (isNews ? `${description}\n\n${markdown.body}` : markdown.body).trim() || skip("It has no text.");
  const confidence = /^[\d.,]+ ?%?$/.test(fields.hint("confidence") ?? "") ? fields.fraction("confidence") : null;
  // Only front matter gives a note's status. In its text, "Status: cancelled" is as likely to be what it reports.
  const standing = fields.hint("status") ? standingOf(markdown.metadata) : null;
  return {
    path,
    key: "",
    draft: {
      ...titled(title, body, standing?.status),
      kind: fields.hint("kind") ?? undefined,
      confidence: confidence ?? undefined,
      tags: distinctTags([...tagsOf(markdown), ...aliasesOf(markdown)]).slice(0, FIELDS.tags.mostItems),
      created: dateOf(markdown),
    },
    closed: closingOf(markdown, standing),
  };
}

function closingOf(markdown: SourceDocument, standing: Standing | null): SourceMemory["closed"] {
  if (isMarkedArchived(markdown)) return { why: "archived" };
  const closing = standing?.closing;
  return closing ? { why: closing.why, at: closing.at } : undefined;
}

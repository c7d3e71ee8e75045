import { folderOf } from "../format/paths.js";
import { titleFromName } from "../format/read.js";
import { DecisionLog, type Named, numberIn, onlyNames, recordName } from "./adr-log.js";
import { type Standing, standingOf } from "./adr-status.js";
import { tagsOf } from "./markdown-note.js";
import { unmarked } from "./outline.js";
import { orSkip, type Skipped, type SourceMemory, skip, type Yield } from "./source.js";
import type { SourceDocument } from "./source-document.js";
import { writtenDate } from "./written-date.js";

interface DecisionRecord extends Named {
  markdown: SourceDocument;
  standing: Standing;
}

const LOG_FOLDER = /(?:\/|[-_.])(?:m?adrs?|decisions|decision[-_ ]?(?:records?|log))\/$/i;
const INDEX = /^(?:readme(?:[._-]\w{2,5})?|_?index|toc|summary|_sidebar|(?:adr|decisions?)[-_](?:index|log))$/i;
const TEMPLATE =
  /^(?:[\W_\dxn]|m?adr|decision|record|architecture)*template(?:[\W_]|bare|minimal|short|full|long|m?adr)*$/i;
const PLACEHOLDER = /^(?:\{.*\}|\[[^\]]*\]|<.*>|(?:number\. )?title)$/i;
const SECTION_NAME = /^(?:status|context(?: and problem statement)?|decision|date|title|summary|metadata)$/i;
const NUMBERING =
  /^\[?(?:(?:m?adr|(?:architectur(?:e|al) )?decision(?: record)?(?: \(adr\))?)(?:[-_ #:]{0,2}(?:\d+(?:-\d+)*|x{3,}|n{3,})\b|(?= ?[:\]—–]| - |$))|0\d+\b|\d{1,4}(?=[.)] | ?[:\]—–]| - ))[\]\s.):：—–·|-]*/i;

/** Whether a document is a decision record, going by itself alone. */
export function isAdr({ path, sections, metadata }: SourceDocument): boolean {
  const has = (name: RegExp): boolean =>
    sections.some(({ heading }) => name.test(unmarked(heading).replace(/^[\d. ]+/, "")));
  const name = recordName(path);
  const decides = has(/^decision(?: outcome)?:?$/i);
  const isNumbered = /^\d/.test(name) && numberIn(name) !== null;
  if ([name, sections[1]?.heading ?? ""].some((text) => /^\[?adr[-_ #]{0,2}\d/i.test(text))) return true;
  if (decides && has(/^context\b/i)) return true;
  return LOG_FOLDER.test(folderOf(path)) || (standingOf(metadata).isKnown && (decides || isNumbered));
}

/** Whether a document that lies beside decision records belongs to their log. */
export function belongsToLog({ path }: SourceDocument): boolean {
  const name = recordName(path);
  return (/^\d/.test(name) && numberIn(name) !== null) || INDEX.test(name) || TEMPLATE.test(name);
}

export function readAdrs(documents: readonly SourceDocument[]): Yield {
  const skipped: Skipped[] = [];
  const records = documents.flatMap((markdown) => orSkip(skipped, markdown.path, () => [recordOf(markdown)]));
  const closings = closingsOf(records);
  const memories = records.flatMap((record) =>
    orSkip(skipped, record.path, () => [memoryOf(record, closings.get(record))]),
  );
  return { memories, skipped };
}

function recordOf(markdown: SourceDocument): DecisionRecord {
  const { path, sections, metadata } = markdown;
  const name = recordName(path);
  if (INDEX.test(name)) skip("It is the index of the decision records, and not one of them.");
  const heading = sections[1]?.heading.replace(/^(\*\*|__)(.*)\1$/, "$2") ?? "";
  const number = numberIn(name) ?? (NUMBERING.test(heading) ? numberIn(heading) : null);
  const fromName = titleFromName(name);
  const title =
    [markdown.fields.text("title") ?? "", heading, metadata.get("title")?.[0].text ?? "", fromName]
      .map((text) => withoutNumbering(text.trim(), number))
      .find((text) => text !== "" && (!SECTION_NAME.test(text) || (text !== heading && PLACEHOLDER.test(text)))) ??
    fromName;
  if (TEMPLATE.test(name) || PLACEHOLDER.test(title) || /\/templates?\/$/i.test(folderOf(path)))
    skip("It is a template for decision records.");
  if (markdown.body === "") skip("It has no text.");
  return { path, title, number, markdown, standing: standingOf(metadata) };
}

/** "404 pages" keeps its number, unless that is the record's own. */
function withoutNumbering(title: string, number: number | null): string {
  if (NUMBERING.test(title)) return title.replace(NUMBERING, "");
  const own = /^(?:[A-Z]{1,8}-)?(\d+)[\s.:—–]+(?!\d)/.exec(title);
  return own && Number(own[1]) === number ? title.slice(own[0].length) : title;
}

/** Each record's own word counts first. Many logs are never edited, so a successor's word closes one too. */
function closingsOf(records: readonly DecisionRecord[]): Map<DecisionRecord, SourceMemory["closed"]> {
  const log = new DecisionLog(records);
  const closings = new Map<DecisionRecord, SourceMemory["closed"]>();
  for (const record of records) {
    if (!record.standing.closing) continue;
    const { why, successor, at } = record.standing.closing;
    closings.set(record, { why, at, by: log.namedIn(successor, record)[0]?.path });
  }
  for (const record of records) {
    const { neverHeld, supersedes } = record.standing;
    for (const text of neverHeld ? [] : supersedes) {
      const replaced = log.namedIn(text, record);
      const isWhole = onlyNames(text, replaced);
      for (const old of replaced) {
        const known = closings.get(old);
        if (known) known.by ??= record.path;
        else if (isWhole && !old.standing.holdsInPart)
          closings.set(old, { why: `Superseded by ${record.title}`, by: record.path });
      }
    }
  }
  return closings;
}

function memoryOf({ path, title, markdown, standing }: DecisionRecord, closed: SourceMemory["closed"]): SourceMemory {
  // Front matter is not kept, and a reader must still see that a decision is only proposed.
  const status = markdown.fields.hint("status");
  const body = status ? `${markdown.body}\n\nStatus: ${status}` : markdown.body;
  const created = writtenDate(markdown, standing.opening);
  return { path, key: "", draft: { title, body, primitive: "decision", tags: tagsOf(markdown), created }, closed };
}

import { folderOf } from "../format/paths.js";
import { titleFromName } from "../format/read.js";
import { DecisionLog, type Named, numberIn, onlyNames, recordName } from "./adr-log.js";
import { type Standing, standingOf, withoutLinks } from "./adr-status.js";
import { isInLogFolder, isNamedAsLog } from "./decision-paths.js";
import { type Entry, entriesOf, hasNumberedEntries } from "./log-entries.js";
import { tagsOf, titled } from "./markdown-note.js";
import { unmarked } from "./sections.js";
import { memoryName, orSkip, type Skipped, type SourceMemory, skip, type Yield } from "./source.js";
import type { SourceDocument } from "./source-document.js";
import { writtenDate } from "./written-date.js";

interface DecisionRecord extends Named {
  markdown: SourceDocument;
  /** Empty for a record that is a whole file. */
  key: string;
  keysInFile?: readonly string[];
  standing: Standing;
  closed?: SourceMemory["closed"];
}

const INDEX = /^(?:readme(?:[._-]\w{2,5})?|_?index|toc|summary|_sidebar|(?:adr|decisions?)[-_](?:index|log))$/i;
const TEMPLATE =
  /^(?:[\W_\dxn]|m?adr|decision|record|architecture)*template(?:[\W_]|bare|minimal|short|full|long|m?adr)*$/i;
const PLACEHOLDER = /^(?:\{.*\}|\[[^\]]*\]|<.*>|(?:number\. )?title)$/i;
const SECTION_NAME = /^(?:status|context(?: and problem statement)?|decision|date|title|summary|metadata)$/i;
const NUMBERING =
  /^\[?(?:(?:m?adr|(?:architectur(?:e|al) )?decision(?: record)?(?: \(adr\))?)(?:[-_ #:]{0,2}(?:\d+(?:-\d+)*|x{3,}|n{3,})\b|(?= ?[:\]—–]| - |$))|0\d+\b|\d{1,4}(?=[.)] | ?[:\]—–]| - ))[\]\s.):：—–·|-]*/i;

/** Whether a file holds many decisions. A record of its own may number its parts too. */
function isLog(markdown: SourceDocument): boolean {
  const isRecord = numberIn(recordName(markdown.path)) !== null;
  return isNamedAsLog(markdown.path) || (!isRecord && hasNumberedEntries(markdown));
}

/** Whether a document is a decision record or a log of them, going by itself alone. */
export function isAdr(markdown: SourceDocument): boolean {
  const { path, sections, metadata } = markdown;
  if (isLog(markdown)) return true;
  const has = (name: RegExp): boolean =>
    sections.some(({ heading }) => name.test(unmarked(heading).replace(/^[\d. ]+/, "")));
  const name = recordName(path);
  const decides = has(/^decision(?: outcome)?:?$/i);
  const isNumbered = /^\d/.test(name) && numberIn(name) !== null;
  if ([name, sections[1]?.heading ?? ""].some((text) => /^\[?adr[-_ #]{0,2}\d/i.test(text))) return true;
  if (decides && has(/^context\b/i)) return true;
  return isInLogFolder(path) || (standingOf(metadata).isKnown && (decides || isNumbered));
}

/** Whether a document that lies beside decision records belongs to their log. */
export function belongsToLog({ path }: SourceDocument): boolean {
  const name = recordName(path);
  return (/^\d/.test(name) && numberIn(name) !== null) || INDEX.test(name) || TEMPLATE.test(name);
}

export function readAdrs(documents: readonly SourceDocument[]): Yield {
  const skipped: Skipped[] = [];
  const records = documents.flatMap((markdown) => {
    const entries = isLog(markdown) ? entriesOf(markdown, skipped) : [];
    const keysInFile = entries.map(({ key }) => key);
    return entries.length
      ? entries.map((entry) => ({ ...entryRecord(entry), keysInFile }))
      : orSkip(skipped, markdown.path, () => [recordOf(markdown)]);
  });
  settle(records);
  const memories = records.flatMap((record) => orSkip(skipped, record.markdown.path, () => [memoryOf(record)]));
  return { memories, skipped };
}

/** A log stands for the folder of its entries, so that a number names an entry of the same log. */
function entryRecord(entry: Entry): DecisionRecord {
  const { markdown, id } = entry;
  const path = `${markdown.path}/entry at ${markdown.bodyLine}`;
  return { ...entry, path, number: id ? numberIn(id) : null, standing: standingOf(markdown.metadata) };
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
  return { path, title, number, markdown, key: "", standing: standingOf(metadata) };
}

/** "404 pages" keeps its number, unless that is the record's own. */
function withoutNumbering(title: string, number: number | null): string {
  if (NUMBERING.test(title)) return title.replace(NUMBERING, "");
  const own = /^(?:[A-Z]{1,8}-)?(\d+)[\s.:—–]+(?!\d)/.exec(title);
  return own && Number(own[1]) === number ? title.slice(own[0].length) : title;
}

/** Each record's own word counts first. Many logs are never edited, so a successor's word counts too. */
function settle(records: readonly DecisionRecord[]): void {
  const log = new DecisionLog(records);
  const nameOf = ({ markdown, key }: DecisionRecord): string => memoryName(markdown.path, key);
  for (const record of records) {
    if (!record.standing.closing) continue;
    const { why, successor, at } = record.standing.closing;
    record.closed = { why, at, by: log.namedIn(successor, record).map(nameOf).at(0) };
  }
  for (const record of records) {
    const { neverHeld, supersedes } = record.standing;
    for (const text of neverHeld ? [] : supersedes) {
      const replaced = log.namedIn(text, record);
      // What follows a full stop is the decision itself.
      const [sentence] = withoutLinks(text).split(/(?<=\d)\. /);
      const isWhole = onlyNames(text, replaced) || (record.key !== "" && onlyNames(sentence, replaced));
      for (const old of replaced) {
        if (old.closed) old.closed.by ??= nameOf(record);
        else if (isWhole && !old.standing.holdsInPart)
          old.closed = { why: `Superseded by ${record.title}`, by: nameOf(record) };
        else old.standing.status ??= "partly superseded";
      }
    }
  }
}

function memoryOf({ key, keysInFile, id, title, markdown, standing, closed }: DecisionRecord): SourceMemory {
  // Front matter and an entry's heading are not kept, and a status there may say more than its mark.
  const status = markdown.fields.hint("status");
  const body = status ? `${markdown.body}\n\nStatus: ${status}` : markdown.body;
  return {
    path: markdown.path,
    key,
    ...(key && { keysInFile, line: markdown.bodyLine }),
    draft: {
      ...titled(title, body, closed ? undefined : standing.status),
      primitive: "decision",
      tags: [...tagsOf(markdown), ...(id ? [id] : [])],
      created: writtenDate(markdown, standing.opening),
    },
    closed,
  };
}

import { KeyValues } from "../format/key-values.js";
import { titleFrom } from "../record/draft.js";
import { type Line, shorten } from "../text/markdown.js";
import { plainId } from "./adr-log.js";
import { type LogHeading, logHeading } from "./log-heading.js";
import { type Block, markdownTree } from "./markdown-tree.js";
import { metadataOf } from "./metadata.js";
import { LONGEST_LINE, type Section, sectionsOf, unmarked } from "./sections.js";
import type { Skipped } from "./source.js";
import type { SourceDocument } from "./source-document.js";

/** One decision of a one-file log, as a document of its own. */
export interface Entry {
  id?: string;
  /** Its id, or else its title. */
  key: string;
  title: string;
  markdown: SourceDocument;
}

/** An entry as it is found. `groupDate` is that of a heading above it. */
interface Found extends LogHeading {
  body: string;
  line: number;
  groupDate?: string;
  isRow?: true;
}

interface Part extends Section {
  said: LogHeading;
  /** The lines after its own text, and after its last subsection. */
  textEnd: number;
  end: number;
  children: Part[];
}

const SECTION_OF_ENTRY =
  /^(?:status|date|context|background|problem|(?:the )?decision|rationale|reason(?:s|ing)?|why|consequences|(?:considered )?(?:options|alternatives)(?: \w+)?|trade-?offs?|outcome)$/i;
const ABOUT_THE_LOG =
  /^(?:(?:\w+ ){0,2}(?:template|legend)|(?:entry )?format|index|(?:table of )?contents|summary(?: table)?|purpose|usage|how to (?:use|read|add|write)\b.*|what belongs here)$/i;
const DECISION_ID = /^(?:m?adr|dec|decision|d|dd|dr|ad)[-_ #]{0,2}\d/i;
/** "Use queues. Superseded by D-2." */
const LATER_RELATION = /(?:[.;] |[(—–·] ?| - )((?:part(?:ly|ially) )?super[sc]ede(?:d(?: in part)? by|s) \S*\d.*)/i;
const POINTS_TO_FILE = /\]\([^():]*\.(?:md|rst|adoc)\)/i;
const LONGEST_KEY = 120;

/** Whether several headings start with a decision's id, and the file is not one decision with a status of its own. */
export function hasNumberedEntries({ sections, metadata }: SourceDocument): boolean {
  const numbered = sections.filter(({ heading }) => /\d/.test(heading) && DECISION_ID.test(unmarked(heading)));
  const opensWithOne = numbered[0] === sections[1];
  const peers = numbered.filter(({ level }) => level === numbered[0].level);
  const isSpelledOut = peers.every(({ heading }) => /^\W*(?:m?adr|dec|d[dr]?-|ad-)/i.test(heading));
  return peers.length > 1 && isSpelledOut && (opensWithOne || !metadata.has("status"));
}

/** The decisions of a log: its sections, dated list items or table rows. Sections about the log itself go to `skipped`. */
export function entriesOf(markdown: SourceDocument, skipped: Skipped[]): Entry[] {
  const { path, body, bodyLine, sections } = markdown;
  const lines = body.split("\n");
  const textOf = (from: number, end: number): string => lines.slice(from - bodyLine, end - bodyLine).join("\n");
  const found: Found[] = [];
  const hasId = (part: Part): boolean => Boolean(part.said.id) || part.children.some(hasId);

  const visit = (part: Part, isWholeLog: boolean, above?: string): void => {
    const { said, children, line, lines: own } = part;
    const start = part.level === 0 ? line : line + (/^ {0,3}#/.test(lines[line - bodyLine]) ? 1 : 2);
    const hasText = own.some(({ text }) => /\p{L}/u.test(text));
    const groupDate = said.date ?? above;
    if (!isWholeLog && !said.id && !said.date && ABOUT_THE_LOG.test(said.title)) {
      skipped.push({ path, line, reason: "This section is about the log, and not one of its decisions." });
      return;
    }
    const hasSections = children.some(({ said }) => SECTION_OF_ENTRY.test(said.title));
    const isGroup = children.length > 0 && !hasSections && (hasId(part) || !said.title || !(hasText || said.date));
    const isEntry = !isWholeLog && (DECISION_ID.test(said.id ?? "") || !isGroup || (said.id && !children.some(hasId)));
    const items = said.id
      ? []
      : listedIn(textOf(start, part.textEnd), start, !said.title || (isWholeLog && !children.length));
    if (isEntry && (hasSections || children.length > 0 || !items.length)) {
      found.push({ ...said, groupDate, body: textOf(start, part.end), line: start });
      return;
    }
    for (const item of items) found.push({ ...item, groupDate });
    if (hasText && !items.length && !isWholeLog)
      found.push({ ...said, groupDate, body: textOf(start, part.textEnd), line: start });
    if (isWholeLog && hasSections) return;
    for (const child of children) visit(child, part.level === 0 && isTitle(child, children), groupDate);
  };
  visit(treeOf(sections, bodyLine + lines.length), true);

  // Beside entries with headings, a table or a list of the same ids is their index.
  const headed = new Set(found.flatMap(({ id, isRow }) => (id && !isRow ? plainId(id) : [])));
  const times = new Map<string, number>();
  return found
    .filter(({ id, isRow, title }) => !(isRow && id && headed.has(plainId(id))) && !/^(?:<.*>|\{.*\})$/.test(title))
    .flatMap((item) => {
      const entry = entryOf(item, path);
      if (!entry) return [];
      const count = (times.get(entry.key) ?? 0) + 1;
      times.set(entry.key, count);
      return { ...entry, key: count === 1 ? entry.key : `${entry.key} (${count})` };
    });
}

function isTitle(part: Part, peers: readonly Part[]): boolean {
  const standsAlone = peers.length === 1 || (part === peers[0] && /decision|\badrs?\b/i.test(part.heading));
  return standsAlone && !part.said.id && !part.said.date;
}

function treeOf(sections: readonly Section[], end: number): Part {
  const open: Part[] = [];
  for (const [index, section] of sections.entries()) {
    const textEnd = sections[index + 1]?.line ?? end;
    const part: Part = { ...section, said: logHeading(section.heading), textEnd, end, children: [] };
    while (open.length > 0 && open[open.length - 1].level >= part.level) (open.pop() as Part).end = part.line;
    open.at(-1)?.children.push(part);
    open.push(part);
  }
  return open[0];
}

/** The entries in a text's tables and lists. Where items need not be, those with no id or date are not entries. */
function listedIn(text: string, firstLine: number, isEachAnEntry: boolean): Found[] {
  const lines = text.split("\n");
  const linesOf = ({ line, lastLine }: Block): string[] => lines.slice(line - firstLine, lastLine - firstLine + 1);
  const blocks = markdownTree(text, firstLine);
  const listed = blocks.flatMap((block): Found[] => {
    if (block.type === "table") return rowsOf(linesOf(block), block.line);
    if (block.type !== "list") return [];
    const items = block.children.map((item): Found => {
      const body = linesOf(item)
        .join("\n")
        .replace(/^\s*(?:[-+*]|\d+[.)])\s+/, "")
        .replace(/^ {1,3}/gm, "");
      const said = logHeading(body.split("\n", 1)[0].slice(0, LONGEST_LINE));
      return { ...said, title: titleFrom(said.title.split(" · ")[0] || body), body, line: item.line, isRow: true };
    });
    const isMarked = items.filter(({ id, date }) => id ?? date).length > items.length / 2;
    const isOnlyLists = blocks.every(
      ({ type }, index) => type === "list" || type === "rule" || (index === 0 && firstLine < 5),
    );
    return isMarked ||
      (isEachAnEntry && isOnlyLists && !items.some(({ body }) => /^\W*(?:decision|status)\W*:/i.test(body)))
      ? items
      : [];
  });
  return listed.every(({ body }) => POINTS_TO_FILE.test(body)) ? [] : listed;
}

function rowsOf([header, , ...rows]: readonly string[], firstLine: number): Found[] {
  const cellsOf = (row: string): string[] =>
    row
      .trim()
      .replace(/^\|/, "")
      .split(/(?<!\\)\|/)
      .map((cell) => cell.trim());
  const names = cellsOf(header).map(unmarked);
  const [title, id] = [/^(?:decision|title|summary|what)$/i, /^(?:id|#|no\.?|adr|ref)$/i].map((name) =>
    names.findIndex((text) => name.test(text)),
  );
  if (title < 0 || (id < 0 && !names.some((name) => /date/i.test(name)))) return [];
  return rows.map((row, index) => {
    const cells = cellsOf(row);
    const said = names.flatMap((name, column) => (cells[column] && column !== id ? `${name}: ${cells[column]}` : []));
    return {
      id: /[a-z]{0,8}-?\d[\w.-]{0,20}/i.exec(cells[id] ?? "")?.[0],
      title: titleFrom(unmarked(cells[title] ?? "") || row),
      body: said.join("\n"),
      line: firstLine + 2 + index,
      isRow: true,
    };
  });
}

function entryOf(
  { id, date, status, supersedes, groupDate, line, isRow, ...found }: Found,
  path: string,
): Entry | null {
  const text = found.body.trimEnd().replace(/\n(?:-{3,}|\*{3,})$/, "");
  const body = text.trim() || found.title;
  if (!body) return null;
  const bodyLine = line + text.slice(0, text.length - text.trimStart().length).split("\n").length - 1;
  const [head, ...rest] = sectionsOf(body, bodyLine);
  const relations = head.lines.flatMap(({ text, line }): Line[] => {
    const relation = LATER_RELATION.exec(unmarked(text))?.[1];
    return relation ? [{ text: relation.replace(/\)\.?$/, ""), line }] : [];
  });
  // A first line such as "2031-03-15 · Rejected" goes on with the heading.
  const byline = logHeading(head.lines[0]?.text.replace(/\.$/, "").replace(/, /, " · ") ?? "");
  if (!byline.title && !byline.id) {
    if (byline.status) relations.push({ text: `Status: ${byline.status}`, line: bodyLine });
    if (byline.date) relations.push({ text: `Date: ${byline.date}`, line: bodyLine });
  }
  // As in a file of its own, where the title is at the first level and the sections at the second.
  const sections = [
    { ...head, lines: [] },
    { ...head, level: 1, lines: [...head.lines, ...relations] },
    ...rest.map((section) => ({ ...section, level: section.level - rest[0].level + 2 })),
  ];
  const fields = KeyValues.of({ date, status, supersedes }, isRow ? line : line - 1);
  const metadata = new Map(metadataOf(fields, sections));
  if (groupDate && !metadata.has("date")) metadata.set("date", [{ text: groupDate, line }]);
  const stated = /^\W*(?:decision|title)\W*:\W*(\S.*)/im.exec(body.slice(0, 2000))?.[1];
  const title = found.title || titleFrom(stated ?? body);
  // A bare number is only a place in the list, which the next entry may take.
  const key = id && /[a-z]|^0/i.test(id) ? plainId(id) : shorten(title, LONGEST_KEY);
  return { id, key, title, markdown: { path, fields, body, bodyLine, sections, metadata } };
}

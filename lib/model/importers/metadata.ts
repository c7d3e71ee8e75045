import type { KeyValues } from "../format/key-values.js";
import { addTo } from "../lists.js";
import type { Line } from "../text/markdown.js";
import { LONGEST_LINE, type Section, unmarked } from "./sections.js";
import { withBadgesRead } from "./status-badge.js";
import { withoutDates } from "./written-date.js";

const LABELS = {
  title: /^title$/,
  status:
    /^(?:(?:adr|current|decision) )?(?:status|state|statut|estado|stato|статус|状态|狀態|ステータス|상태)(?: history)?$/,
  date: /^(?:(?:decision|creation|rev) ?date|date(?: decided| created| of decision)?|(?:created|decided)(?: at| on)?|datum|fecha|data|дата|(?:决[策定]|決[策定]|创建)?日期|日付|(?:決定|作成|承認|提案|起票)日時?|날짜|(?:결정|작성)일자?)$/,
  updated: /^(?:(?:last ?)?(?:updated|modified)(?: at| on)?|date (?:accepted|proposed|updated)|changelog)$/,
  supersedes: /^(?:super[sc]edes|replaces)$/,
  supersededBy: /^(?:super[sc]eded|replaced) ?by$/,
  supersededInPart: /^(?:part(?:ly|ially) super[sc]eded|super[sc]eded in part) by$/,
};
type Label = keyof typeof LABELS;

/** What a markdown says about itself, in the order written, front matter first. */
export type Metadata = ReadonlyMap<Label, readonly Line[]>;

const ABOUT_THE_PAGE = /\b(?:meta ?data|info|information|header|details|deciders|authors?)$/i;
const ABOUT_OTHERS = /^(?:links|related\b.*|more information)$/i;
/** adr-tools and MADR write these with no colon, and people put them in a banner under the title. */
const RELATION = /^\P{L}*(?:this (?:\w+ ){1,4})?(?:part(?:ly|ially) )?(super[sc]ede[sd]|replaces|replaced by)\b/iu;
/** "This decision was replaced", where the verb comes last. */
const KOREAN_BANNER = /^이 결정은 (?!.*(?:일부|부분)).{0,40}대체(?:되었|됐)/;
const LABELLED = /^[a-z][\w -]*:/i;
/** Several values may share a line. The bar in `[[note|name]]` is no break. */
const CELL_BREAK = /[|·•](?![^[\]|]{0,200}\]\])|[.,;] (?=(?:status|date):)/i;
const RUN_IN_LABEL = /^\*\*(status|date)\.\*\*/i;
/** An amendment runs to the end of its paragraph, and what it says of its own subject is not the record's status. */
const AMENDMENT = /^\P{L}*(?:amend(?:ment|ed)|addendum|update[ds]?|note)\b(?! by\b)/iu;
const MOST_VALUES = 50;

function labelOf(text: string): Label | undefined {
  if (text.length > 40) return undefined;
  const words = text
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, " ")
    .trim();
  return (Object.keys(LABELS) as Label[]).find((label) => LABELS[label].test(words));
}

/**
 * Reads front matter, sections such as "Status", and `Label: value` lines and tables above the first section of
 * content. Further down, "Status: rejected" is about an option and not about the markdown.
 */
export function metadataOf(fields: KeyValues, sections: readonly Section[]): Metadata {
  const found = new Map<Label, Line[]>();
  const add = (label: Label | undefined, text: string, line: number): void => {
    if (label && text && (found.get(label)?.length ?? 0) < MOST_VALUES) addTo(found, label, { text, line });
  };
  for (const holder of [fields, fields.nested("metadata") ?? []].flat()) {
    for (const key of holder.keys()) {
      const items = [holder.value(key)].flat(2).filter((item) => typeof item === "string");
      for (const item of items) add(labelOf(key), item.slice(0, LONGEST_LINE).trim(), holder.line(key));
    }
  }

  let isHead = true;
  for (const [index, { heading, level, line, lines }] of sections.entries()) {
    const [name, inline = ""] = splitLabel(unmarked(heading));
    const named = labelOf(name);
    const isFirstOfItsName = (named === "status" || named === "date") && level <= 2 && !found.has(named) && !inline;
    if (index > 1 && !named && !ABOUT_THE_PAGE.test(name)) isHead = false;
    if (isHead || isFirstOfItsName) {
      if (index > 1 || named !== "status") add(named, inline, line);
      for (const value of labelledValues(lines, inline ? undefined : named)) add(value.label, value.text, value.line);
    } else if (ABOUT_OTHERS.test(name)) {
      for (const value of labelledValues(lines))
        if (value.label?.startsWith("supersede")) add(value.label, value.text, value.line);
    }
  }
  return found;
}

function isAmendment(text: string): boolean {
  return AMENDMENT.test(text) && /\p{L}{2}/u.test(text.replace(AMENDMENT, ""));
}

function splitLabel(text: string): [label: string, value?: string] {
  const colon = text.search(/[:：]/);
  return colon < 0 ? [text] : [text.slice(0, colon), text.slice(colon + 1).trim()];
}

interface Value extends Line {
  label: Label | undefined;
}

/** `section` labels the lines that have no label of their own. */
function labelledValues(lines: readonly Line[], section?: Label): Value[] {
  const values: Value[] = [];
  let columns: (Label | undefined)[] = [];
  for (const [index, { text: raw, line }] of lines.entries()) {
    const text = unmarked(withBadgesRead(raw.replace(/^[\s>]*(?:[-+*] )?/, "").replace(RUN_IN_LABEL, "$1:")));
    if (/^[\s|:-]*$/.test(text)) continue;
    const cells = text
      .replace(/^\|/, "")
      .split(CELL_BREAK)
      .map((cell) => cell.trim());
    const pairs = cells.map(splitLabel).map(([label, value = ""]) => ({ label: labelOf(label), text: value, line }));
    const last = values.at(-1);
    if (last?.line === line - 1 && isAmendment(last.text) && !/^[\s>]*[-+*|] /.test(raw) && !LABELLED.test(text)) {
      Object.assign(last, { text: `${last.text} ${text}`.slice(0, LONGEST_LINE), line });
    } else if (text.startsWith("|") || (!section && text.includes("|") && !/[:：]/.test(cells[0]))) {
      const labels = cells.map(labelOf);
      const isHeader = /^[\s|:]*-[\s|:-]*$/.test(lines[index + 1]?.text ?? "");
      // `| Status | Accepted |` is a pair even as a header, and `| Status | Date |` names columns.
      if (isHeader && (labels.slice(1).some(Boolean) || cells.filter(Boolean).length > 2)) columns = labels;
      else if (columns.some(Boolean)) {
        values.push(...cells.map((cell, column) => ({ label: columns[column], text: cell, line })));
        if (!section) columns = [];
      } else values.push({ label: labels[0], text: cells[1] ?? "", line });
    } else if (pairs.some(({ label }) => label)) {
      if (section && !/[:：]/.test(cells[0]) && !pairs[0].label) values.push({ label: section, text: cells[0], line });
      values.push(...pairs);
    } else if (last?.label && last.text === "" && isValueOf(last.label, text)) {
      Object.assign(last, { text, line });
    } else if (last?.line === line - 1 && last.text && /^[\s>]*[a-z[(]/.test(raw) && !LABELLED.test(text)) {
      Object.assign(last, { text: `${last.text} ${text}`.slice(0, LONGEST_LINE), line });
    } else values.push({ label: section ?? impliedLabel(text), text, line });
  }
  return values;
}

/** Whether a line is the value of the label that stood alone above it, and not the next thing on the markdown. */
function isValueOf(label: Label, text: string): boolean {
  return label.startsWith("supersede") ? /^(?:\[|adr|\d)/i.test(text) : !LABELLED.test(text);
}

function impliedLabel(text: string): Label | undefined {
  const relation = RELATION.exec(text)?.[1];
  if (KOREAN_BANNER.test(text)) return "supersededBy";
  if (relation) return /s$/i.test(relation) ? "supersedes" : "supersededBy";
  return withoutDates(text).trim() === "" ? "date" : undefined;
}

import type { Fields } from "../format/fields.js";
import { addTo } from "../lists.js";
import type { Line } from "../markdown.js";
import { type Section, unmarked } from "./outline.js";

const LABELS = {
  title: /^title$/,
  status:
    /^(?:(?:adr|current|decision) )?(?:status|state|statut|estado|stato|статус|状态|狀態|ステータス|상태)(?: history)?$/,
  date: /^(?:(?:decision|creation) date|date(?: decided| created| of decision)?|(?:created|decided)(?: at| on)?|datum|fecha|data|дата|日期|日付|날짜)$/,
  updated: /^(?:(?:last ?)?(?:updated|modified)(?: at| on)?|date (?:accepted|proposed|updated))$/,
  supersedes: /^(?:super[sc]edes|replaces)$/,
  supersededBy: /^(?:super[sc]eded|replaced) ?by$/,
};
type Label = keyof typeof LABELS;

/** What a page says about itself, in the order written, front matter first. */
export type Metadata = ReadonlyMap<Label, readonly Line[]>;

const ABOUT_THE_PAGE = /\b(?:meta ?data|info|information|header|details|deciders|authors?)$/i;
const ABOUT_OTHERS = /^(?:links|related\b.*|more information)$/i;
/** adr-tools and MADR write these with no colon, and people put them in a banner under the title. */
const RELATION = /^(?:this (?:\w+ ){1,4})?(?:super[sc]ede[sd]|replaces|replaced by)\b/i;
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
 * content. Further down, "Status: rejected" is about an option and not about the page.
 */
export function metadataOf(fields: Fields, sections: readonly Section[]): Metadata {
  const found = new Map<Label, Line[]>();
  const add = (label: Label | undefined, text: string, line: number): void => {
    if (label && text && (found.get(label)?.length ?? 0) < MOST_VALUES) addTo(found, label, { text, line });
  };
  for (const holder of [fields, fields.nested("metadata") ?? []].flat()) {
    for (const key of holder.keys()) {
      const items = [holder.value(key)].flat(2).filter((item) => typeof item === "string");
      // `data` is a date in Portuguese prose, and data in front matter.
      if (key !== "data") for (const item of items) add(labelOf(key), item.slice(0, 600).trim(), holder.line(key));
    }
  }

  let isHead = true;
  for (const [index, { heading, line, lines }] of sections.entries()) {
    const [name, inline = ""] = splitLabel(unmarked(heading));
    const named = labelOf(name);
    const isFirstStatus = named === "status" && !found.has("status") && inline === "";
    if (index > 1 && !named && !ABOUT_THE_PAGE.test(name)) isHead = false;
    if (isHead || isFirstStatus) {
      if (index > 1 || named !== "status") add(named, inline, line);
      for (const value of labelledValues(lines, inline ? undefined : named)) add(value.label, value.text, value.line);
    } else if (ABOUT_OTHERS.test(name)) {
      for (const value of labelledValues(lines))
        if (value.label?.startsWith("supersede")) add(value.label, value.text, value.line);
    }
  }
  return found;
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
  let awaited: Label | undefined;
  let columns: (Label | undefined)[] = [];
  for (const [index, { text: raw, line }] of lines.entries()) {
    const text = unmarked(raw.replace(/^[\s>]*(?:[-+*] )?/, ""));
    if (/^[\s|:-]*$/.test(text)) continue;
    const cells = text
      .replace(/^\|/, "")
      .split(/[|·•]/)
      .map((cell) => cell.trim());
    const isRow = text.startsWith("|") || (cells.length > 1 && !/[:：]/.test(cells[0]));
    const last = values.at(-1);
    if (isRow && !(section && !text.startsWith("|"))) {
      const labels = cells.map(labelOf);
      const isHeader = /^[\s|:]*-[\s|:-]*$/.test(lines[index + 1]?.text ?? "");
      // `| Status | Accepted |` is a pair even as a header, and `| Status | Date |` names columns.
      if (isHeader && (labels.slice(1).some(Boolean) || cells.filter(Boolean).length > 2)) columns = labels;
      else if (columns.some(Boolean)) {
        values.push(...cells.map((cell, column) => ({ label: columns[column], text: cell, line })));
        if (!section) columns = [];
      } else values.push({ label: labels[0], text: cells[1] ?? "", line });
    } else if (labelOf(splitLabel(cells[0])[0])) {
      for (const [label, value = ""] of cells.map(splitLabel))
        values.push({ label: labelOf(label), text: value, line });
      // A label alone on its line, such as "**Status**", has its value on the next.
      awaited = values.at(-1)?.text === "" ? values.at(-1)?.label : undefined;
    } else if (last?.line === line - 1 && last.text && /^[\s>]*[a-z[(]/.test(raw) && !/^[\w ]+:/.test(text)) {
      last.text = `${last.text} ${text}`.slice(0, 600);
    } else if (RELATION.test(text.replace(/^\P{L}+/u, "")) && !awaited) {
      const isSuccessor = /\b(?:super[sc]edes|replaces)\b/i.test(text) && section !== "status";
      values.push({ label: isSuccessor ? "supersedes" : (section ?? "supersededBy"), text, line });
    } else {
      values.push({ label: awaited ?? section, text, line });
      awaited = undefined;
    }
  }
  return values;
}

import { withoutLinks } from "./adr-status.js";
import { unmarked } from "./sections.js";
import { isStatus } from "./status-words.js";
import { withoutDates } from "./written-date.js";

/** What the heading of an entry in a one-file log says, as in "D-7 · 2031-03-15 · Accepted · Use queues". */
export interface LogHeading {
  id?: string;
  date?: string;
  status?: string;
  supersedes?: string;
  /** Empty when it says nothing else. */
  title: string;
}

/** D-7, ADR 007, Decision 7, D7, #7 or "7.". "S3 buckets", "UTF-8 only" and "404 pages" have none. */
const ID =
  /^[^\p{L}\d#]{0,4}((?:m?adr|dec|decision|d|dd|dr|ad)[-_ #]{0,2}\d+(?:[-.]\d+)*[a-z]?(?![\w-])|[a-z]{1,8}-\d+(?=\]| ?[:.·|—–]| - |$)|[a-z]{1,8}-0\d+\b|#\d+\b|0\d{2,}(?![-/.]?\d)|\d{1,4}(?=[.):] ))/iu;
const EDGES = /^[\s.:：·|—–\-\]),]+|[\s:·|—–\-,]{1,20}$/g;
const PART_BREAK = /( [·|—–-] |[:：] |\([^()]*(?:\([^()]*\))?\)|\[[^[\]]*\](?!\())/;
const LEADING_DATE = /^\d{4}-\d\d-\d\d(?= [^·|—–-])/;

function isDate(text: string): boolean {
  const rest = withoutDates(text);
  return (rest !== text && !/\p{L}{2}/u.test(rest)) || /^\d{4}-\d\d$/.test(text);
}

export function logHeading(heading: string): LogHeading {
  const said: Omit<LogHeading, "title"> = {};
  const takeId = (text: string): string => {
    const id = said.id ? null : ID.exec(text);
    if (id) said.id = id[1];
    return id ? text.slice(id[0].length).replace(EDGES, "") : text;
  };
  /** Whether a phrase says something about the entry, and so is no part of its title. */
  const takes = (phrase: string): boolean => {
    const text = phrase.replace(/^(?:status|date): */i, "");
    if (isDate(text)) said.date ??= text;
    else if (/^(?:super[sc]edes|replaces) \S*\d/i.test(text)) said.supersedes = text;
    else if (isStatus(text) || isStatus(withoutLinks(text).trim())) said.status = text;
    else return false;
    return true;
  };
  const plain = unmarked(heading.replaceAll("`", "\0")).replaceAll("\0", "`");
  const parts = takeId(plain.replaceAll("~~", "")).replace(LEADING_DATE, "$& ·").split(PART_BREAK);
  let title = "";
  for (const [index, part] of parts.entries()) {
    const isBracketed = index % 2 === 1 && /^[([]/.test(part);
    const text = title.replace(EDGES, "") ? part : takeId(part.trimStart());
    const phrases = isBracketed ? part.slice(1, -1).split(/(?<=\d{4}-\d\d-\d\d)[,;] |[,;] (?=\d{4}-)/) : [text.trim()];
    const isLabel = /^(?:status|date)$/i.test(text.trim()) && /^[:：]/.test(parts[index + 1] ?? "");
    if (!isLabel && !phrases.every(takes)) title += text;
  }
  if (/^(?:\S+ )?~~.*~~/.test(plain)) said.status ??= "Withdrawn";
  return {
    ...said,
    title: title
      .replace(EDGES, "")
      .replace(/ +/g, " ")
      .replace(/( [·|—–-])(?: [·|—–-])+/g, "$1"),
  };
}

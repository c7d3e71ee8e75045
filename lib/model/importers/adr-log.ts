import { folderOf, stemOf } from "../format/paths.js";
import { addTo } from "../lists.js";
import { isPartial, withoutLinks } from "./adr-status.js";
import { withoutDates } from "./written-date.js";

/** What other records may call a record by. */
export interface Named {
  path: string;
  title: string;
  /** From its file's name, or else from its heading. */
  number: number | null;
  /** Such as D-7, for an entry of a one-file log. */
  id?: string;
}

const IDS = /\b[a-z]{1,8}-?\d+(?:[-.]\d+)*[a-z]?\b/gi;

/** One spelling for D-7, D7 and D-007. */
export function plainId(id: string): string {
  return id.toUpperCase().replace(/^([A-Z]*)[-_ #]*0*(?=\d)/, "$1-");
}

const FILE_OR_NUMBER =
  /\[\[([^[\]|#]+)[^[\]]*\]\]|\[([^[\]]*)\]\(<?([^()#>]*)[^()]*\)|(?<![\w./-])([\w./-]+\.(?:md|rst|adoc))\b|(?:\b(?:m?adr|by|and|durch|par|por)\b[-_ :#[]{0,3}|\badr|^[\s[]*|, |(?<![\w.-])(?=0\d))(\d{1,6})(?![\d%]|\.\d)/gi;
const STATUS_FOLDER = /(?<=\/)(?:accepted|proposed|super[sc]eded|rejected|deprecated|archived?|active|drafts?)\/$/i;

/** The name of a record: its file's, or its folder's where each record is the README of a numbered folder. */
export function recordName(path: string): string {
  const folder = folderOf(path).split("/").at(-2) ?? "";
  return /^(?:readme|_?index)$/i.test(stemOf(path)) && numberIn(folder) !== null ? folder : stemOf(path);
}

/** The number that a file's name or a heading starts with. A date is no number. */
export function numberIn(name: string): number | null {
  const digits = /^\[?(?:[a-z]{1,8}[-_ #]{0,2})?(?!\d{4}-\d\d-\d\d)(\d{1,6})(?![\da-z])/i.exec(name)?.[1];
  return digits === undefined ? null : Number(digits);
}

/** The folder within which numbers are unique. Some teams file a record by its status, one level down. */
function logOf(path: string): string {
  const folder = folderOf(path);
  return (recordName(path) === stemOf(path) ? folder : folderOf(folder.slice(0, -1))).replace(STATUS_FOLDER, "");
}

function resolved(from: string, target: string): string {
  const parts = folderOf(from).split("/").slice(0, -1);
  for (const part of target.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Finds the records that a text names, by link, file name or number. A name that two records share names neither. */
export class DecisionLog<T extends Named> {
  readonly #byKey = new Map<string, T[]>();

  constructor(records: readonly T[]) {
    for (const record of records) {
      const log = logOf(record.path);
      const keys = [record.path, `${log}\n${recordName(record.path)}`, `${log}\n#${record.number}`];
      if (record.id) keys.push(`${log}\n=${plainId(record.id)}`);
      for (const key of keys) addTo(this.#byKey, key.toLowerCase(), record);
    }
  }

  #only(key: string): T | undefined {
    const found = this.#byKey.get(key.toLowerCase());
    return found?.length === 1 ? found[0] : undefined;
  }

  namedIn(text: string, from: T): T[] {
    const log = logOf(from.path);
    const byNumber = (name: string): T | undefined =>
      numberIn(name) === null ? undefined : this.#only(`${log}\n#${numberIn(name)}`);
    const named = [...text.matchAll(FILE_OR_NUMBER)].map(
      ({ 0: whole, 1: wiki, 2: label, 3: link, 4: file, 5: digits, index }) => {
        if (digits) return startsADate(text.slice(index + whole.length - digits.length)) ? undefined : byNumber(digits);
        const target = (wiki ?? link ?? file).trim().replaceAll("%20", " ").replace(/\/$/, "");
        const name = recordName(target);
        const exact = this.#only(resolved(from.path, target)) ?? this.#only(`${log}\n${name}`);
        // Links go stale when files are renamed, but a number in another folder or site is another log's.
        return (
          exact ?? (target.replace(/^\.\//, "").includes("/") ? undefined : (byNumber(name) ?? byNumber(label ?? "")))
        );
      },
    );
    const byId = (text.match(IDS) ?? []).map((id) => this.#only(`${log}\n=${plainId(id)}`));
    return [...byId, ...named].filter((record): record is T => record !== undefined && record !== from);
  }
}

function startsADate(text: string): boolean {
  return withoutDates(text.slice(0, 30)).startsWith(" ");
}

/** Whether a "Supersedes" text does nothing but name records. Any other word may limit it to a part of one. */
export function onlyNames(text: string, records: readonly Named[]): boolean {
  if (/§|\bsections?\b|\]\([^()#]+#/i.test(text)) return false;
  let rest = withoutDates(withoutLinks(text)).toLowerCase();
  for (const { title, path, id } of records) {
    rest = rest.replaceAll(title.toLowerCase(), " ");
    rest = id ? rest.replace(IDS, " ") : rest.replaceAll(recordName(path).toLowerCase(), " ");
  }
  return (
    !isPartial(rest) &&
    (rest.match(/\p{L}+/gu) ?? []).every((word) => /^(?:m?adrs?|and|md|on|entirely|in|full)$/.test(word))
  );
}

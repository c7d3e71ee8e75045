import { LerimError } from "../error.js";
import { KeyValues } from "../format/key-values.js";
import { dateInName } from "../format/read.js";
import type { Line } from "../text/markdown.js";
import { parseStoredInstant } from "../time/time.js";

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
const DAY = "\\d\\d?(?:st|nd|rd|th|\\.)?";
const SPELLINGS = [
  "\\d{4}[-/.年]\\d\\d?[-/.月]\\d\\d?",
  "\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}",
  `${DAY}[- /]${MONTH},?[- /]\\d{4}`,
  `${MONTH} ${DAY},? \\d{4}`,
];
const DATE = new RegExp(`(?<![\\d/.])(?:${SPELLINGS.join("|")})(?!\\d)`, "i");
const MONTH_ALONE = new RegExp(`^(?:(${MONTH}),? (\\d{4})|(\\d{4})[-/](\\d\\d))$`, "i");
const MEANT_AS_DATE = new RegExp(`(?:19|20)\\d\\d|\\d[-/.]\\d\\d?[-/.]\\d|\\d[- ]${MONTH}[- ]\\d|^\\d{10,13}$`, "i");
const LANGUAGES = ["de", "es", "fr", "it", "nl", "pt"];

let englishMonths: Map<string, string> | undefined;

function inEnglish(word: string): string {
  const nameOf = (language: string, month: number): string =>
    new Date(2000, month, 15).toLocaleString(language, { month: "long" }).toLowerCase();
  englishMonths ??= new Map(
    LANGUAGES.flatMap((language) =>
      Array.from({ length: 12 }, (_, i) => [nameOf(language, i), nameOf("en", i)] as const),
    ),
  );
  return englishMonths.get(word.toLowerCase()) ?? word;
}

/** The same date in a spelling that `parseStoredInstant` knows. A month alone is its first day. */
function respelt(text: string): string {
  const plain = text
    .replace(/[\u2010-\u2015]/g, "-")
    .replace(/(?<=\d[./]) (?=\d)| (?=[年月日])|(?<=[年月]) /g, "")
    .replace(/ (?:of|de) /gi, " ")
    .replace(/\p{L}{3,}/gu, inEnglish)
    .replace(new RegExp(`^(\\d{4})[- /](${MONTH})[- /](\\d\\d?)\\b`, "i"), "$3 $2 $1");
  const [, name, year, yearFirst, month] = MONTH_ALONE.exec(plain) ?? [];
  if (name) return `1 ${name} ${year}`;
  return month ? `${yearFirst}-${month}-01` : (DATE.exec(plain)?.[0] ?? text);
}

function instantOrNull(text: string | undefined): number | null {
  try {
    return text ? parseStoredInstant(text) : null;
  } catch (error) {
    if (error instanceof LerimError) return null;
    throw error;
  }
}

/** The first date in a phrase such as "Deprecated on 3 May 2031", if it has only one reading. */
export function dateWithin(text: string): number | undefined {
  return instantOrNull(DATE.exec(text)?.[0]) ?? undefined;
}

export function withoutDates(text: string): string {
  return text.replace(new RegExp(DATE, "gi"), " ");
}

/**
 * When a document says that it was written: under a label, in `aside` (another phrase about that day), in its name, or
 * as its last update. "TBD" is no date. One that is ambiguous or cannot be read throws a Fault, since the file's
 * date would silently stand in for it.
 */
export function writtenDate(
  { metadata, path }: { metadata: ReadonlyMap<string, readonly Line[]>; path: string },
  aside?: Line,
): number | undefined {
  const holdsDate = ({ text }: Line): boolean => /\d{4}/.test(text) && DATE.test(respelt(text));
  const inName = dateInName(path) ?? undefined;
  const written =
    metadata.get("date")?.find(({ text }) => MEANT_AS_DATE.test(text)) ??
    (aside && holdsDate(aside) ? aside : undefined) ??
    (inName === undefined ? metadata.get("updated")?.find(holdsDate) : undefined);
  if (!written) return inName;
  return (
    instantOrNull(written.text) ??
    (KeyValues.of({ date: respelt(written.text) }, written.line).instant("date") as number)
  );
}

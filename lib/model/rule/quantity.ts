import { cached } from "../lists.js";
import { wordSet } from "./grammar.js";
import type { Word } from "./words.js";

const NUMBER_WORDS = wordSet(
  `zero one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty seventy
  eighty ninety hundred thousand million billion dozen half once twice first second third fourth fifth sixth`,
);
const FREQUENCIES = wordSet("hourly daily nightly weekly fortnightly monthly quarterly yearly annual annually");
const DAYS = wordSet("monday tuesday wednesday thursday friday saturday sunday");
const MONTHS = wordSet("january february march april may june july august september october november december");
const APPROXIMATE = wordSet("about around roughly approximately exactly nearly");
const DIMENSIONS = Object.entries({
  time: "ns µs ms millisecond s sec second min minute h hr hour d day night week fortnight month quarter year",
  data: "byte kb mb gb tb kib mib gib tib",
  mass: "mcg µg mg g gram kg kilo kilogram tonne ton lb pound oz ounce",
  length: "nm µm mm cm m metre meter km kilometre kilometer inch inches ft foot feet mile",
  volume: "µl ml l litre liter gallon",
  frequency: "hz khz mhz ghz",
  voltage: "mv v volt kv",
  current: "ma a amp",
  power: "w watt kw mw",
  temperature: "° °c °f c degree",
  share: "% percent",
  clock: "am pm a.m p.m",
}).map(([dimension, units]) => ({ dimension, units: wordSet(units) }));

const NUMERAL = /^([<>≤≥]?)[~±+−-]?([$€£¥v]?)\d[\d.,:/–x×-]*(?:st|nd|rd|th|-?(?:rc|alpha|beta)[\d.]*)?(.{0,12})$/;

/** A number in digits or words, or a word such as "weekly". */
export function isNumber(word: Word): boolean {
  if (word.text[0] === "`") return /^[\d.]+$/.test(word.form);
  return NUMERAL.test(word.form) || NUMBER_WORDS.has(word.plain.split("-")[0]) || FREQUENCIES.has(word.plain);
}

export function isDate({ form }: Word): boolean {
  return MONTHS.has(form) || DAYS.has(form.replace(/s$/, "")) || /^(?:19|20)\d\d(?:-\d\d-\d\d)?$/.test(form);
}

/** What a unit measures. */
export function dimensionOf(unit: string): string | undefined {
  const singular = unit.length > 2 ? unit.replace(/s$/, "") : unit;
  return DIMENSIONS.find(({ units }) => units.has(unit) || units.has(singular))?.dimension;
}

/** One value may be compared with hundreds. */
const shapes = new WeakMap<readonly Word[], string>();

/**
 * The words with each number turned into `#` and each unit into its dimension. Two measurements
 * have the same shape when they measure the same thing with the same bounds and qualifiers.
 */
export function shapeOf(words: readonly Word[]): string {
  return cached(shapes, words, () => readShape(words));
}

function readShape(words: readonly Word[]): string {
  const parts = words.map((word, index) => {
    const previous = words[index - 1];
    if (APPROXIMATE.has(word.plain)) return "";
    if (FREQUENCIES.has(word.plain)) return "every # <time>";
    if (MONTHS.has(word.form)) return "<month>";
    if (previous && (isNumber(previous) || previous.plain === "every")) {
      const dimension = dimensionOf(word.form);
      if (dimension) return `# <${dimension}>`;
    }
    if (!isNumber(word)) return previous && isNumber(previous) ? word.form.replace(/(?:ie|e)?s$|[ey]$/, "") : word.form;
    if (["once", "twice"].includes(word.plain)) return "# <time>";
    const [, bound = "", sign = "", unit = ""] = NUMERAL.exec(word.form) ?? [];
    const dimension = word.form.includes(":")
      ? "clock"
      : word.form.endsWith(`/${unit}`)
        ? undefined
        : dimensionOf(unit);
    const suffix = dimension ? `<${dimension}>` : unit.replace(/^k$/, "");
    return `${bound} ${sign === "v" ? "" : sign} # ${suffix}`;
  });
  return parts
    .join(" ")
    .replace(/ +/g, " ")
    .replace(/#(?: #)+/g, "#")
    .replace(/(# <\w+>)(?: \1)+/g, "$1")
    .trim();
}

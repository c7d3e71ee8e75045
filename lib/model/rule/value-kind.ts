/** What kind of thing a value is, by its form. */

import { isAdjective } from "./lexicon.js";
import { isNumber } from "./quantity.js";
import type { Word } from "./words.js";

export type Kind = "number" | "name" | "adjective" | "class" | "noun";

export function kindOf(value: readonly Word[]): Kind {
  const [first, last] = [value[0], value[value.length - 1]];
  if (first.article === "a") return value.length === 1 && /\d/.test(first.form) && !isNumber(first) ? "name" : "class";
  if (first.article === "the") return "name";
  if (
    (isNumber(first) && first.plain !== "first") ||
    (["at", "up", "no", "more", "less"].includes(first.plain) && value.some(isNumber))
  )
    return "number";
  if (isAdjective(last.form) && (last.plain !== "" || /-[a-z]+$|ful$/.test(last.text))) {
    return value.length === 1 ||
      (isName(value) && !last.form.endsWith("ing")) ||
      /^(?:very|too|quite|rather|well)$|ly$/.test(first.plain)
      ? "adjective"
      : "noun";
  }
  return isName(value) ? "name" : "noun";
}

export function isTitle(value: readonly Word[]): boolean {
  return value.filter(({ plain }) => plain === "").length > 2 && value[0].plain === "";
}

function isName([first]: readonly Word[]): boolean {
  return first.plain === "" || /[^a-z-]/.test(first.form);
}

/** A comment on a setting, such as "configurable", which is not one of its values. */
export function isRemark(value: readonly Word[]): boolean {
  return /(?:[ai]ble|[^e]ed)$|^(?:wrong|correct|unknown|important|too)$/.test(value[0].plain);
}

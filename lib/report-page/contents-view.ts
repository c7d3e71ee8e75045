import { quiet } from "./dom.js";
import type { Standing } from "./standing.js";

/** Says what the file holds, and how much of the day shown is left out. */
export function contentsView({ data, leftOut }: Standing): HTMLElement {
  if (data.isComplete)
    return quiet("This page holds everything, even what was forgotten, deleted or edited away. Do not publish it.");
  const missing = leftOut ? ` On this day that is ${leftOut.toLocaleString("en")} of the records.` : "";
  return quiet(`What was forgotten, deleted or edited away is left out.${missing}`);
}

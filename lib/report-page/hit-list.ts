import { currentAddress } from "./address.js";
import { type Child, element, quiet } from "./dom.js";
import type { Hit } from "./finder.js";
import { hitView } from "./hit-view.js";
import { paged } from "./paged.js";
import type { Standing } from "./standing.js";

const SUMMARIES = ".hit > details > summary";

/** Hits, a page at a time. The address's open memory stands above them when it is not among them. */
export function hitList(standing: Standing, first: (count: number) => readonly Hit[]): HTMLElement {
  const list = element("ol", { class: "hits" });
  const more = paged(list, first, (hit) => hitView(standing, hit));
  const isListed = list.querySelector(".hit > [open]");
  return element("div", {}, !isListed && linked(standing, currentAddress().memory), list, more);
}

function linked(standing: Standing, id: string): Child {
  if (!id) return null;
  const entry = standing.entries.find((each) => each.id === id);
  if (entry) return element("ol", { class: "linked" }, hitView(standing, { entry, line: null }));
  return quiet(`The memory ${id} is not in this report${standing.isPast ? " on this day" : ""}.`);
}

/** Brings the open memory into view, and the keyboard with it. */
export function focusOpenHit(): void {
  const summary = document.querySelector<HTMLElement>(".hit > [open] > summary");
  summary?.focus({ preventScroll: true });
  summary?.closest("li")?.scrollIntoView({ block: "nearest" });
}

/** Enter and Down lead from a field to its first hit. Down and Up then move between hits, and back to the field. */
export function leadsToHits(field: HTMLInputElement, results: HTMLElement): void {
  const move = (event: KeyboardEvent): void => {
    const isDown = event.key === "ArrowDown" || (event.key === "Enter" && event.target === field);
    if (event.isComposing || (!isDown && event.key !== "ArrowUp")) return;
    const stops = [field, ...results.querySelectorAll<HTMLElement>(SUMMARIES)];
    const at = stops.indexOf(event.target as HTMLElement);
    // From an open memory, Down scrolls through its text.
    if (at === -1 || (isDown && stops[at].matches("[open] > summary"))) return;
    const next = stops[at + (isDown ? 1 : -1)];
    next?.focus();
    if (next) event.preventDefault();
  };
  field.addEventListener("keydown", move);
  results.addEventListener("keydown", move);
}

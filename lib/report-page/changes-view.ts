import { currentAddress, go } from "./address.js";
import type { Change } from "./changes.js";
import { CLOSED, facts, sideBySide } from "./claim-view.js";
import { comparisonView } from "./comparison-view.js";
import { dateText, dayNamed, endOf } from "./days.js";
import { element, quiet } from "./dom.js";
import { pagedList } from "./paged.js";

const EVENTS: Readonly<Record<Change["event"], string>> = {
  ...CLOSED,
  added: "Added",
  edited: "Edited",
  deleted: "Deleted",
  restored: "Restored",
};

function changeView({ event, at, old, next, author, why }: Change): HTMLElement {
  const name = old.record.type === "reading" ? `Reading ${EVENTS[event].toLowerCase()}` : EVENTS[event];
  return element(
    "li",
    {},
    facts(element("strong", {}, name), dateText(at), author && `by ${author}`),
    why && element("p", { class: "why" }, "Why: ", element("bdi", {}, why)),
    sideBySide(comparisonView(next ? "Before" : "Memory", old, next), next && comparisonView("After", next, old)),
  );
}

function changeList(changes: readonly Change[]): HTMLElement {
  return changes.length ? pagedList("changes", changes, changeView) : quiet("Nothing changed in this time.");
}

/** The changes from the address's `since` on, under the field that sets it. */
function filteredChanges(changes: readonly Change[], since: string): HTMLElement {
  const start = Number.isInteger(dayNamed(since)) ? endOf(dayNamed(since) - 1) : Number.NEGATIVE_INFINITY;
  const field = element("input", { type: "date", value: since });
  // A date field changes at each digit of the year, and a redraw would take it from under the typing.
  const form = element(
    "form",
    { class: "since" },
    element("label", {}, "Since ", field),
    element("button", {}, "Filter"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go({ since: field.value });
  });
  return element("div", {}, form, changeList(changes.filter(({ at }) => at > start)));
}

/**
 * Changes, each old beside new, with who, when and why. In their own section they can be filtered by date. Under a
 * memory, which says itself when it was added, they are the steps of its chain.
 */
export function changesView(changes: readonly Change[]): HTMLElement {
  const { section, since } = currentAddress();
  if (section === "changes") return changes.length ? filteredChanges(changes, since) : changeList(changes);
  const steps = changes.filter(({ event }) => event !== "added");
  return steps.length ? changeList(steps) : quiet("No earlier or later claim.");
}

import type { Change } from "./changes.js";
import { CLOSED, claimView, facts, sideBySide } from "./claim-view.js";
import { dateText } from "./days.js";
import { element, quiet } from "./dom.js";
import { pagedList } from "./paged.js";

/** Steps of chains, each old beside new, with who, when and why. */
export function changesView(changes: readonly Change[]): HTMLElement {
  if (!changes.length) return quiet("Nothing has been replaced or retracted.");
  return pagedList("changes", changes, ({ event, at, old, next, author, why }) =>
    element(
      "li",
      {},
      facts(
        element("strong", {}, event === "restored" ? "Restored" : CLOSED[event]),
        dateText(at),
        author && `by ${author}`,
      ),
      why && element("p", { class: "why" }, "Why: ", element("bdi", {}, why)),
      sideBySide(claimView("Before", old, next), next && claimView("After", next, old)),
    ),
  );
}

import { shortId } from "../model/record/names.js";
import type { Attention } from "./attention.js";
import { claimView, sideBySide } from "./claim-view.js";
import { type Child, element, quiet } from "./dom.js";
import { pagedList } from "./paged.js";

const VERDICTS = { duplicate: "Repeats it", replaces: "Replaces it", "may-replace": "May replace it" } as const;

function group<T>(title: string, meaning: string, items: readonly T[], row: (item: T) => Child[]): Child {
  if (!items.length) return null;
  return element(
    "section",
    { "aria-label": title },
    element("h2", {}, title, element("span", { class: "count" }, String(items.length))),
    quiet(meaning),
    pagedList("changes", items, (item) => element("li", {}, ...row(item))),
  );
}

function remedy(lead: string, verb: string, ids: readonly { id: string }[], rest = ""): HTMLElement {
  const command = `lerim ${verb} ${ids.map(({ id }) => shortId(id)).join(" ")}${rest}`;
  return element("p", { class: "remedy" }, `${lead} `, element("code", {}, command));
}

export function attentionView({ contested, stale, rewrites }: Attention, isPast: boolean): Child[] {
  const groups = [
    group("Contested", "These replace the same claim in different ways, and all are live.", contested, (rivals) => [
      sideBySide(...rivals.map((rival, i) => claimView(i ? "Or" : "Either", rival, rivals[i ? 0 : 1]))),
      remedy("To keep the later over the earlier:", "supersede", rivals.slice(-2)),
    ]),
    group("Stale", "The code that these cite has changed or gone.", stale, (entry) => [
      sideBySide(
        claimView("Claim", entry),
        element(
          "div",
          { class: "claim" },
          element("span", { class: "label" }, "Cited code"),
          ...(entry.stale ?? []).map((place) => element("p", {}, place)),
        ),
      ),
      remedy("If it no longer holds:", "forget", [entry], ' --why "…"'),
    ]),
    group(
      "May replace",
      "A later claim seems to take the place of an earlier one, and both are live.",
      rewrites,
      ({ older, newer, verdict }) => [
        sideBySide(claimView("Earlier", older, newer), claimView(VERDICTS[verdict], newer, older)),
        remedy("If it does:", "supersede", [older, newer]),
      ],
    ),
  ];
  return [
    isPast &&
      quiet("Stale claims and pairs were found when the report was made. These are the ones live on this date."),
    ...(groups.some(Boolean) ? groups : [quiet("Nothing is contested, stale or in doubt.")]),
  ];
}

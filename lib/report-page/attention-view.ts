import { commandLine } from "../model/hint.js";
import { staleReasons } from "../model/record/stale-reasons.js";
import { type Choice, choicesFor, type Reason } from "../model/review.js";
import { memoriesOf, type Pending } from "./attention.js";
import { sideBySide } from "./claim-view.js";
import { comparisonView } from "./comparison-view.js";
import { type Child, element, quiet } from "./dom.js";
import { pagedList } from "./paged.js";

const PAIRS = [
  "In doubt",
  "A later claim repeats an earlier one or seems to take its place, and both are live.",
] as const;

/** `review` mixes the two kinds of pair, so they share a group and keep its order. */
const GROUPS: Readonly<Record<Reason, readonly [title: string, meaning: string]>> = {
  contested: ["Contested", "These replace the same claim in different ways, and all are live."],
  doubt: PAIRS,
  duplicate: PAIRS,
  stale: ["Stale", "The code that these rest on has changed or gone."],
  "no-cues": ["No cues", "Nothing says when these matter, so they reach an agent only by their words."],
};

function labelOf(reason: Reason, position: number): string {
  if (reason === "contested") return position ? "Or" : "Either";
  if (GROUPS[reason] !== PAIRS) return "Memory";
  return position ? (reason === "doubt" ? "May replace it" : "Nearly repeats it") : "Earlier";
}

function choiceView({ label, steps }: Choice, isPersonal: boolean): HTMLElement {
  const command = steps
    .map((step) => commandLine(isPersonal ? { ...step, flags: { global: true, ...step.flags } } : step))
    .join(" && ");
  const code = element("code", {}, command);
  const copy = element("button", { type: "button", "aria-label": `Copy ${command}` }, "Copy");
  copy.addEventListener("click", async () => {
    // A page that is served without TLS has no clipboard, and there the selection is left for the reader to copy.
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard?.writeText(command).then(
      () => copy.replaceChildren("Copied"),
      () => copy.replaceChildren("Selected"),
    );
  });
  return element("p", { class: "remedy choice" }, `${label[0].toUpperCase()}${label.slice(1)}: `, code, copy);
}

function itemView(item: Pending): HTMLElement {
  const { reason, ids, code, standing } = item;
  const memories = memoriesOf(item);
  const choices = choicesFor(
    reason,
    ids.map((id) => ({ id, ...code })),
  );
  return element(
    "li",
    { "data-reason": reason },
    sideBySide(...memories.map((memory, i) => comparisonView(labelOf(reason, i), memory, memories[i ? 0 : 1]))),
    ...staleReasons(code ?? {}).map(({ text }) => element("p", { class: "why" }, text)),
    ...choices.map((choice) => choiceView(choice, standing.data.isPersonal)),
  );
}

export function attentionView(items: readonly Pending[], isPast: boolean): Child[] {
  const groups = [...new Set(Object.values(GROUPS))].map((group) => {
    const [[title, meaning], own] = [group, items.filter(({ reason }) => GROUPS[reason] === group)];
    return (
      own.length > 0 &&
      element(
        "section",
        { "aria-label": title },
        element("h2", {}, title, element("span", { class: "count" }, own.length.toLocaleString("en"))),
        quiet(meaning),
        pagedList("changes", own, itemView),
      )
    );
  });
  return [
    isPast && quiet("This list was made with the report. These are the items whose memories were live on this day."),
    quiet(items.length ? "Run one command for each item, from the top." : "Nothing needs a decision."),
    ...groups,
  ];
}

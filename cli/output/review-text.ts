import { hint, suggest } from "../../lib/model/hint.js";
import { staleReasons } from "../../lib/model/record/stale-reasons.js";
import type { Reason } from "../../lib/model/review.js";
import type { Review, ReviewItem } from "../../lib/operations/upkeep/review.js";
import { type StoreChoice, shellHint } from "./hints.js";
import { gist, id, situations, table } from "./render.js";
import { paint } from "./terminal.js";

const TITLES: Record<Reason, string> = {
  contested: "contested",
  doubt: "in doubt",
  duplicate: "near duplicates",
  stale: "stale",
  "no-cues": "no cues",
};

/** Why an item is listed, and its memories. */
export function itemLines({ reason, memories }: ReviewItem): string[] {
  const causes =
    reason === "stale"
      ? `: ${staleReasons(memories[0])
          .map(({ text }) => text)
          .join("; ")}`
      : "";
  return [
    paint("bold", TITLES[reason]) + causes,
    ...memories.map(
      (memory) =>
        `  ${id(memory)}  ${memory.created.slice(0, 10)}  ${gist(memory)}${memory.branch ? ` [branch ${memory.branch}]` : ""}${situations(memory)}`,
    ),
  ];
}

export function countsLine({ counts }: Pick<Review, "counts">): string {
  const parts = Object.entries(counts).flatMap(([reason, count]) =>
    count ? `${TITLES[reason as Reason]}: ${count}` : [],
  );
  return parts.length ? `To review: ${parts.join(", ")}.` : "Nothing needs a decision.";
}

export function reviewLines(review: Review, choice: StoreChoice): string[] {
  const cueing = hint`Say when a memory matters with ${suggest("edit", ["<id>"], { when: "<task>", applies: "<glob>" })}, or let a model with ${suggest("cue")}.`;
  return [
    ...review.items.flatMap((item) => [
      ...itemLines(item),
      ...table(item.choices.map(({ label, commands }) => [commands.join(" && "), `# ${label}`])).map(
        (line) => `    ${line}`,
      ),
      "",
    ]),
    countsLine(review),
    ...(review.counts["no-cues"] ? [shellHint(cueing, choice)] : []),
  ];
}

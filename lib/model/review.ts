/** Why a memory needs a decision, and the ways to make it. */
import { type Suggestion, suggest } from "./hint.js";
import { shortId } from "./record/names.js";
import { type RestsOnCode, staleReasons } from "./record/stale-reasons.js";

export const REASONS = ["contested", "doubt", "duplicate", "stale", "no-cues"] as const;
export type Reason = (typeof REASONS)[number];

export interface Choice {
  /** What picks it on a terminal. */
  key: string;
  label: string;
  /** Commands that run as they are. */
  steps: Suggestion[];
}

/** The most rivals that can be picked by one digit. */
const MOST_WINNERS = 9;

/** `memories` are oldest first. */
export function choicesFor(reason: Reason, memories: readonly (RestsOnCode & { id: string })[]): Choice[] {
  const ids = memories.map(({ id }) => shortId(id));
  const keep = (label: string): Choice => ({ key: "k", label, steps: [suggest("keep", ids)] });
  const wins = (winner: string): Suggestion[] =>
    ids.filter((id) => id !== winner).map((id) => suggest("supersede", [id, winner]));
  switch (reason) {
    case "contested":
      return [
        keep("all are true"),
        ...ids
          .slice(-MOST_WINNERS)
          .map((id, at) => ({ key: `${at + 1}`, label: `only ${id} is true`, steps: wins(id) })),
      ];
    case "doubt":
      return [keep("both are true"), { key: "r", label: "the newer replaces the older", steps: wins(ids[1]) }];
    case "duplicate":
      return [keep("they differ"), { key: "r", label: "the newer is enough", steps: wins(ids[1]) }];
    case "stale": {
      const isUncitable = memories[0].cites?.some(({ state }) => state === "gone");
      const uncite: Choice = {
        key: "k",
        label: "still true, without the citation",
        steps: [suggest("edit", ids, { clear: "cite" })],
      };
      const why = staleReasons(memories[0])
        .slice(0, 3)
        .map(({ text }) => text)
        .join("; ");
      return [
        isUncitable ? uncite : keep("still true"),
        { key: "f", label: "no longer true", steps: [suggest("forget", ids, { why })] },
      ];
    }
    case "no-cues":
      return [
        { key: "a", label: "it holds everywhere", steps: [suggest("edit", ids, { applies: "**" })] },
        { key: "p", label: "pin it in every brief", steps: [suggest("edit", ids, { pin: true })] },
      ];
  }
}

/** What a newer claim does to an older one that it does not repeat. */
export type Effect = "replaces" | "may-replace" | "unrelated";

export type Verdict = Effect | "duplicate";

/** The effect, lowered to a flag when there is a doubt. */
export function unless(doubt: boolean, effect: Effect): Effect {
  return doubt && effect === "replaces" ? "may-replace" : effect;
}

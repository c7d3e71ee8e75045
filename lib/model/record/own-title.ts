import { areApart } from "../cues/overlap.js";
import { cached } from "../lists.js";
import { textKey } from "../text/same-text.js";
import { type CompleteDraft, titleFrom } from "./draft.js";

export type Text = Readonly<Pick<CompleteDraft, "title" | "body" | "applies" | "place">>;

/** One text may be compared with thousands that share its body. */
const ownTitles = new WeakMap<Text, string | null>();

/** A title that says more than the body does; null for one that was made from it. */
export function ownTitle(text: Text): string | null {
  const { title, body } = text;
  return cached(ownTitles, text, () => (title === titleFrom(body) || textKey(title) === textKey(body) ? null : title));
}

/** Whether `text` says nothing that `known` does not. */
export function repeats(text: Text, known: Text): boolean {
  return (
    (text.title === known.title || ownTitle(text) === null) &&
    textKey(text.body) === textKey(known.body) &&
    text.place === known.place &&
    !areApart(text.applies, known.applies)
  );
}

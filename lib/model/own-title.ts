import { type CompleteDraft, titleFrom } from "./draft.js";
import { textKey } from "./same-text.js";

export type Text = Pick<CompleteDraft, "title" | "body">;

/** A title that says more than the body does; null for one that was made from it. */
export function ownTitle({ title, body }: Text): string | null {
  return title === titleFrom(body) || textKey(title) === textKey(body) ? null : title;
}

/** Whether `text` says nothing that `known` does not. */
export function repeats(text: Text, known: Text): boolean {
  return textKey(text.body) === textKey(known.body) && (text.title === known.title || ownTitle(text) === null);
}

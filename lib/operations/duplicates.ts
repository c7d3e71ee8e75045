import { type CompleteDraft, titleFrom } from "../model/draft.js";
import { textKey } from "../model/same-text.js";
import { byAge, isMemory, type MemoryEntry, type Snapshot } from "../storage/snapshot.js";
import { NewFiles } from "./new-files.js";
import type { Change } from "./write.js";

type Text = Pick<CompleteDraft, "title" | "body">;

/** A title that says more than the body does; null for one that was made from it. */
export function ownTitle({ title, body }: Text): string | null {
  return title === titleFrom(body) || textKey(title) === textKey(body) ? null : title;
}

/** Whether `text` says nothing that `known` does not. */
export function repeats(text: Text, known: Text): boolean {
  return textKey(text.body) === textKey(known.body) && (text.title === known.title || ownTitle(text) === null);
}

/** The stored memories that `text` repeats, closed ones included, oldest first. */
export function originalsOf(snapshot: Snapshot, text: Text): MemoryEntry[] {
  return snapshot
    .withBodyLike(text.body)
    .filter(({ record }) => repeats(text, record))
    .sort(byAge);
}

/** Closes what should have closed when these memories arrived without the lock. */
export async function judgeLate(snapshot: Snapshot, ids: readonly string[]): Promise<Change> {
  const out = new NewFiles(snapshot);
  for (const entry of ids.map((id) => snapshot.get(id))) {
    if (!entry?.live || !isMemory(entry)) continue;
    const [original] = originalsOf(snapshot, entry.record).filter((other) => other.live);
    if (original && original.id !== entry.id) out.tombstone(entry.id, entry.created + 1, { by: original.id });
  }
  return { files: out.files, message: "Close what queued memories repeat or replace" };
}

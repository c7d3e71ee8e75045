/** How records, their folders and their citations are named. */
import type { Citation, Primitive } from "./records.js";

export const CARDS: readonly string[] = ["USER.md", "MEMORY.md"];

export const FOLDER_OF: Readonly<Record<Primitive, string>> = {
  decision: "memory/decisions",
  learning: "memory/learnings",
  summary: "memory/summaries",
};

export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** `path:from-to`, or the path alone for a whole file. */
export function citedPlace({ path, from, to }: Omit<Citation, "fingerprint">): string {
  return from ? `${path}:${from}-${to}` : path;
}

import type { Citation } from "../record/records.js";

/** `path:from-to@fingerprint`, or `path@fingerprint` for a whole file. */
export function citationText({ path, from, to, fingerprint }: Citation): string {
  if (from !== null) return `${path}:${from}-${to ?? from}@${fingerprint}`;
  // A colon closes a path whose own ending would read as a range.
  return `${path}${/:[\d-]*$/.test(path) ? ":" : ""}@${fingerprint}`;
}

/** Null when the text is not a citation, or its path leads out of the project. */
export function parseCitation(text: string): Citation | null {
  const match = /^(.+?)(?::(?:(\d{1,9})(?:-(\d{1,9}))?)?)?@([0-9a-z.-]+)$/s.exec(text);
  if (!match) return null;
  const [, path, first, last = first, fingerprint] = match;
  if (/^([/\\]|[a-z]:[/\\])|(^|[/\\])\.\.([/\\]|$)/i.test(path)) return null;
  if (first === undefined) return { path, from: null, to: null, fingerprint };
  const [from, to] = [Number(first), Number(last)];
  return from >= 1 && to >= from ? { path, from, to, fingerprint } : null;
}

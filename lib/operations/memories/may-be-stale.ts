import type { Memory } from "../core/present.js";

/** Whether a memory is worth checking against the code. Most are not, and load nothing for it. */
export function mayBeStale({ scope, cites, applies, title, body }: Memory): boolean {
  const mayNamePath = (text: string): boolean => /\w[/\\]|\.[a-z]|[a-z]file\b/i.test(text);
  return scope === "project" && (!!cites || !!applies || mayNamePath(title) || mayNamePath(body));
}

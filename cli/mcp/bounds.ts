// A reply is paid for in the agent's context, and clients cap it at about 25,000 tokens.
export const REPLY_BYTES = 48_000;
/** What a list or a page may take of a reply. */
export const CONTENT_BYTES = 40_000;

const LONGEST_TEXT = 32_000;
const CHARACTERS_PER_ITEM = 100;

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** The start of a text, at most `length` code units long, that ends with a whole character. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

/** The start of a text that takes at most `bytes` in JSON. */
export function cutToBytes(text: string, bytes: number): string {
  let kept = cut(text, bytes);
  while (jsonBytes(kept) > bytes) kept = cut(kept, Math.floor(kept.length * 0.9));
  return kept;
}

function shrunk(value: unknown, length: number): unknown {
  if (typeof value === "string") return cut(value, length);
  if (Array.isArray(value)) return value.slice(0, length / CHARACTERS_PER_ITEM).map((item) => shrunk(item, length));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, shrunk(item, length)]));
}

/** An object within `bytes`: as it is, or marked `truncated` with its longest texts and lists cut. */
export function fitted(value: object, bytes: number): object {
  let kept = value;
  for (let length = LONGEST_TEXT; jsonBytes(kept) > bytes && length >= CHARACTERS_PER_ITEM; length /= 2)
    kept = { ...(shrunk(value, length) as object), truncated: true };
  return kept;
}

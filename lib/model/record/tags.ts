import { joinLines } from "../text/markdown.js";

/** The distinct tags of `a, b`, `a; b` or `#a #b`. */
export function splitTags(text: string): string[] {
  const words = text.trim().split(/[\s,]+/);
  const areHashtags = words.every((word) => /^#[^\d#]/.test(word));
  return distinctTags(areHashtags ? words.map((word) => word.slice(1)) : text.split(/[,;，、\n]/));
}

/** The tags of a value that was typed as one text, which may also be `[a, "b"]`. `#a` is the tag `a`. */
export function typedTags(text: string): string[] {
  const list = /^\s*\[([^[\]]*)\]\s*$/.exec(text)?.[1];
  const tags = splitTags(list ?? text).map((tag) => (list ? tag.replace(/^(["'])(.*)\1$/, "$2") : tag));
  return distinctTags(tags.map((tag) => tag.replace(/^#(?=[^\d#])/, "")));
}

/** The items of a text that is a JSON list of texts; otherwise the text alone. */
export function typedList(text: string): string[] {
  try {
    const items: unknown = JSON.parse(text);
    return Array.isArray(items) && items.every((item) => typeof item === "string") ? items : [text];
  } catch {
    return [text];
  }
}

export function distinctTags(tags: readonly string[]): string[] {
  return [...new Set(tags.map(joinLines))].filter((tag) => tag !== "");
}

import { joinLines } from "../text/markdown.js";

/** The distinct tags of `a, b`, `a; b` or `#a #b`. */
export function splitTags(text: string): string[] {
  const words = text.trim().split(/[\s,]+/);
  const areHashtags = words.every((word) => /^#[^\d#]/.test(word));
  return distinctTags(areHashtags ? words.map((word) => word.slice(1)) : text.split(/[,;，、\n]/));
}

export function distinctTags(tags: readonly string[]): string[] {
  return [...new Set(tags.map(joinLines))].filter((tag) => tag !== "");
}

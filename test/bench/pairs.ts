import fs from "node:fs";

export interface Pair {
  old: string;
  new: string;
  want: "close" | "keep" | "duplicate";
  family: string;
}

/** Invented, model-labelled pairs of claims from fields other than software. */
export function ownPairs(): Pair[] {
  const text = fs.readFileSync(new URL("rewrite-pairs.jsonl", import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

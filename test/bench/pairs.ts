import fs from "node:fs";
import { titleFrom } from "../../lib/model/record/draft.js";
import { readClaim } from "../../lib/model/rule/rewrite-rule.js";
import { type Judged, verdictOn } from "../../lib/model/rule/stored-pair.js";

export interface Pair {
  old: string;
  new: string;
  want: "close" | "keep" | "duplicate";
  family: string;
}

type Given = string | (Partial<Judged> & { body: string });

/** The verdict on two texts, as `remember` would store them. */
export function judge(older: Given, newer: Given) {
  const [was, is] = [older, newer].map((given) => {
    const memory = typeof given === "string" ? { body: given } : given;
    return { title: titleFrom(memory.body), ...memory };
  });
  return verdictOn(was, readClaim(was.body), is, readClaim(is.body)) ?? "unrelated";
}

/** Invented, model-labelled pairs of claims: from fields other than software, and traps. */
export function ownPairs(): Pair[] {
  const text = fs.readFileSync(new URL("rewrite-pairs.jsonl", import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

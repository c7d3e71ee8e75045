// Real repositories' rules for agents: the data and its scoring. Nothing here runs lerim.
import fs from "node:fs";
import { join } from "node:path";
import { DATA, readData } from "./data.js";

export interface Claim {
  id: string;
  /** The claim's lead, if it has one, and its text. */
  body: string;
  text: string;
  when: string[];
  applies: string[];
  commands: string[];
}

export interface Prompt {
  kind: "commit" | "natural" | "chat";
  prompt: string;
  /** The files that the task edits. */
  paths: string[];
  relevant: string[];
  acceptable: string[];
}

export interface Repository {
  name: string;
  claims: Claim[];
  prompts: Prompt[];
  /** The edits to a rule that changed a value. */
  changes: { old: string; new: string }[];
  tree: string[];
  /** The rules files' text, by their paths in the repository. */
  files: Record<string, string>;
}

/** What one conversation or search showed: the distinct memories in order, each as the ids of the claims it holds. */
export interface Trial {
  prompt: Prompt;
  shown: string[][];
}

/** A figure as a sum over a count, so that repositories can be pooled. */
export interface Ratio {
  sum: number;
  count: number;
}

const PATHS_EDITED = 5;
/** The hook may cut a long claim short, so this much of its start counts as its text. */
const LETTERS_SHOWN = 100;

export function repositories(): Repository[] {
  return fs.readdirSync(join(DATA, "rules")).sort().map(repository);
}

function repository(name: string): Repository {
  const at = (path: string) => join(DATA, "rules", name, path);
  const lines = (file: string) => (fs.existsSync(at(file)) ? readData(join("rules", name, file)) : []);
  const files = fs
    .readdirSync(at("files"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".txt"))
    .sort()
    .map((path) => [
      path.replace(/\.txt$/, "").replace("_claude", ".claude"),
      fs.readFileSync(at(`files/${path}`), "utf8"),
    ]);
  return {
    name,
    claims: lines("claims.jsonl").map(({ id, lead, text, when = [], applies = [], commands = [] }) => {
      return { id, body: lead ? `${lead} ${text}` : text, text, when, applies, commands };
    }),
    prompts: lines("prompts.jsonl").map((prompt) => ({ ...prompt, paths: prompt.paths.slice(0, PATHS_EDITED) })),
    changes: lines("rewrites.jsonl").filter(({ label }) => label === "value-changed"),
    tree: fs.existsSync(at("tree.txt")) ? fs.readFileSync(at("tree.txt"), "utf8").split(/\r?\n/).filter(Boolean) : [],
    files: Object.fromEntries(files),
  };
}

/** The claims with their cues, as lines for `import`. */
export function importLines({ claims }: Repository) {
  return claims.map(({ body, when, applies, commands }) => ({ body, when, applies, commands }));
}

const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The ids of the claims that a memory with this body was made from. */
export function claimsWithBody({ claims }: Repository, body: string): string[] {
  return claims.filter((claim) => letters(claim.body) === letters(body)).map(({ id }) => id);
}

/** The ids of the claims whose text is in this output, whatever its markup. */
export function claimsQuoted({ claims }: Repository, output: string): string[] {
  const shown = letters(output);
  return claims.filter(({ text }) => shown.includes(letters(text).slice(0, LETTERS_SHOWN))).map(({ id }) => id);
}

export function mean<Case>(cases: Case[], value: (one: Case) => number | boolean): Ratio {
  return { sum: cases.reduce((sum, one) => sum + Number(value(one)), 0), count: cases.length };
}

export function pooled(ratios: Ratio[]): Ratio {
  return { sum: mean(ratios, ({ sum }) => sum).sum, count: mean(ratios, ({ count }) => count).sum };
}

const holdsAny = (memory: string[], wanted: string[]) => memory.some((id) => wanted.includes(id));
const answerable = (trials: Trial[]) => trials.filter(({ prompt }) => prompt.relevant.length);

/** The share of prompts with a relevant claim for which one is shown. */
export function recall(trials: Trial[]): Ratio {
  return mean(answerable(trials), ({ prompt, shown }) => holdsAny(shown.flat(), prompt.relevant));
}

/** Memories shown a prompt, whether or not it has a relevant claim. */
export function memoriesShown(trials: Trial[]): Ratio {
  return mean(trials, ({ shown }) => shown.length);
}

/** The share of the memories shown that are relevant or acceptable. */
export function onTopic(trials: Trial[]): Ratio {
  return pooled(
    trials.map(({ prompt, shown }) =>
      mean(shown, (memory) => holdsAny(memory, [...prompt.relevant, ...prompt.acceptable])),
    ),
  );
}

/** MRR@10, over the prompts with a relevant claim. */
export function reciprocalRank(trials: Trial[]): Ratio {
  return mean(answerable(trials), ({ prompt, shown }) => {
    const rank = shown.slice(0, 10).findIndex((memory) => holdsAny(memory, prompt.relevant)) + 1;
    return rank && 1 / rank;
  });
}

/** The share of prompts with no relevant claim for which nothing is shown. */
export function silence(trials: Trial[]): Ratio {
  return mean(
    trials.filter(({ prompt }) => !prompt.relevant.length),
    ({ shown }) => !shown.length,
  );
}

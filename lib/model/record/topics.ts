import { baseOf, isEverywhere } from "../cues/glob-text.js";
import { cached } from "../lists.js";
import { isStopWord, stemOf } from "../search/english.js";
import { isEveryday } from "../search/everyday.js";

export interface Topical {
  title: string;
  tags: readonly string[];
  when?: readonly string[];
  applies?: readonly string[];
  commands?: readonly string[];
}

export interface Topic {
  kind: "word" | "path" | "program";
  name: string;
}

const LONGEST_TOPIC = 40;
const FOLDER_DEPTH = 2;
/** Words that any note on software may hold. */
const GENERIC = new Set(
  `code file project repo repository instead prefer avoid create ensure include unless default specific existing
  implement review change feature follow every without should about which their there these those than then adding addition support
  remove point example`
    .split(/\s+/)
    .map(stemOf),
);

function folderOf(glob: string): string {
  const base = baseOf(glob);
  const names = base.split("/").filter(Boolean);
  // A glob with no wildcard may name a file.
  if (base === glob && /.\.\w+$/.test(names.at(-1) ?? "") && names.length > 1) names.pop();
  return names.slice(0, FOLDER_DEPTH).join("/") || (/\*\.\w+$/.exec(glob)?.[0] ?? "");
}

function programOf(command: string): string {
  return command.split(/\s+/).find((word) => /^[\w./-]+$/.test(word)) ?? "";
}

function topicsOf({ title, tags, when = [], applies = [], commands = [] }: Topical): Topic[] {
  const all = (kind: Topic["kind"], names: readonly string[]): Topic[] =>
    names.filter((name) => name && name.length <= LONGEST_TOPIC).map((name) => ({ kind, name }));
  const folders = isEverywhere(applies) ? [] : applies.filter((glob) => glob[0] !== "!").map(folderOf);
  const given = [...all("word", tags), ...all("path", folders), ...all("program", commands.map(programOf))];
  if (given.length) return given;
  const words =
    [title.replace(/\S*…$/, ""), ...when]
      .join(" ")
      .toLowerCase()
      .match(/\p{L}{4,}/gu) ?? [];
  return all(
    "word",
    words.filter((word) => isTelling(stemOf(word))),
  );
}

function isTelling(stem: string): boolean {
  return !isStopWord(stem) && !isEveryday(stem) && !GENERIC.has(stem);
}

/** Up to `most` topics. Each is the one that most of the memories not yet covered share. */
export function topics(memories: readonly Topical[], most: number): Topic[] {
  const found = new Map<string, { topic: Topic; holders: Set<Topical> }>();
  for (const memory of memories) {
    for (const topic of topicsOf(memory)) {
      const key = `${topic.kind} ${stemOf(topic.name.toLowerCase())}`;
      cached(found, key, () => ({ topic, holders: new Set<Topical>() })).holders.add(memory);
    }
  }
  const chosen: Topic[] = [];
  const candidates = [...found.values()];
  while (chosen.length < most && candidates.length) {
    const best = candidates.reduce((a, b) => (b.holders.size > a.holders.size ? b : a));
    if (!best.holders.size) break;
    chosen.push(best.topic);
    for (const memory of [...best.holders]) for (const { holders } of candidates) holders.delete(memory);
  }
  return chosen;
}

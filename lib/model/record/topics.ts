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

const LONGEST_TOPIC = 40;
const FOLDER_DEPTH = 2;
/** Words that any note on software may hold. */
const GENERIC = new Set(
  `code file project repo repository instead prefer avoid create ensure include unless default specific existing
  implement review change feature follow every without should about which their there these those than then`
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

/** A memory's topics as they are spelled, by a key that the forms of one word share. */
function topicsOf({ title, tags, when = [], applies = [], commands = [] }: Topical): [string, string][] {
  const folders = isEverywhere(applies) ? [] : applies.filter((glob) => glob[0] !== "!").map(folderOf);
  const given = [...tags, ...folders, ...commands.map(programOf)].filter(Boolean);
  if (given.length) return given.map((topic) => [stemOf(topic.toLowerCase()), topic]);
  return (
    [title.replace(/\S*…$/, ""), ...when]
      .join(" ")
      .toLowerCase()
      .match(/\p{L}{4,}/gu) ?? []
  )
    .map((word): [string, string] => [stemOf(word), word])
    .filter(([stem]) => !isStopWord(stem) && !isEveryday(stem) && !GENERIC.has(stem));
}

/** Up to `most` topics. Each is the one that most of the memories not yet covered share. */
export function topics(memories: readonly Topical[], most: number): string[] {
  const found = new Map<string, { name: string; holders: Set<Topical> }>();
  for (const memory of memories)
    for (const [key, name] of topicsOf(memory))
      if (name.length <= LONGEST_TOPIC)
        cached(found, key, () => ({ name, holders: new Set<Topical>() })).holders.add(memory);
  const chosen: string[] = [];
  const candidates = [...found.values()];
  while (chosen.length < most && candidates.length) {
    const best = candidates.reduce((a, b) => (b.holders.size > a.holders.size ? b : a));
    if (!best.holders.size) break;
    chosen.push(best.name);
    for (const memory of [...best.holders]) for (const { holders } of candidates) holders.delete(memory);
  }
  return chosen;
}

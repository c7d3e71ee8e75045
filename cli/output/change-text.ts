import { LABEL_KEYS } from "../../lib/model/record/fields.js";
import { shortId } from "../../lib/model/record/names.js";
import { markdownCode } from "../../lib/model/text/inert-text.js";
import { oneLine } from "../../lib/model/text/plain-text.js";
import type { Memory } from "../../lib/operations/core/present.js";
import type { Changes, HabitMove } from "../../lib/operations/sharing/changes.js";
import { amount } from "./habit-text.js";
import { gist, id } from "./render.js";
import { paint } from "./terminal.js";

/** One change: the memory, and the lines that qualify it, each a label and stored text. */
interface Item {
  id?: string;
  text: string;
  more?: [label: string, text: string][];
}

const ITEMS_NAMED = 50;
const EXCERPT_LENGTH = 240;
const COMPARED = ["title", ...LABEL_KEYS, "created", "supersedes", "primitive"] as const;

/** The labels and the lines in which two versions differ. */
function editOf(old: Memory, now: Memory): Item {
  const only = (own: Memory, other: Memory): string => {
    const shared = new Set(other.body.split("\n"));
    const labels = COMPARED.filter((key) => `${own[key]}` !== `${other[key]}` && own[key] !== own.body);
    const cited = ({ cites = [] }: Memory): string =>
      cites.map(({ path, from, to }) => (from ? `${path}:${from}-${to}` : path)).join(", ");
    const citing = cited(own) === cited(other) ? [] : [`cites: ${cited(own) || null};`];
    const lines = own.body.split("\n").filter((line) => !shared.has(line));
    return (
      oneLine(
        [...labels.map((key) => `${key}: ${own[key] ?? null};`), ...citing, ...lines].join(" "),
        EXCERPT_LENGTH,
      ) || "(nothing)"
    );
  };
  return {
    id: now.id,
    text: oneLine(now.title, EXCERPT_LENGTH),
    more: [
      ["was", only(old, now)],
      ["now", only(now, old)],
    ],
  };
}

function moveOf({ habit, from, to, change }: HabitMove): Item {
  return {
    text: `${habit}: ${from ? `${amount(from)} -> ` : ""}${to ? amount(to) : "no reading"}${change ? ` (${change})` : ""}`,
  };
}

function sections(changes: Changes & { files?: string[] }): [string, Item[]][] {
  const plain = (memory: Memory): Item => ({ id: memory.id, text: gist(memory) });
  const all: [string, Item[]][] = [
    ["Contested", changes.contested.map(plain)],
    ["Added", changes.added.map(plain)],
    [
      "Replaced",
      changes.replaced.map((pair) => ({ ...plain(pair.old), more: [[`by ${shortId(pair.new.id)}`, gist(pair.new)]] })),
    ],
    [
      "Retracted",
      changes.retracted.map((memory) => ({
        ...plain(memory),
        more: [["why", memory.closed?.why ?? `${memory.closed?.reason}`]],
      })),
    ],
    ["Edited", changes.edited.map((pair) => editOf(pair.old, pair.new))],
    [
      "Kept",
      changes.kept.map(([first, ...others]) => ({
        ...plain(first),
        more: others.map((other) => [`with ${shortId(other.id)}`, gist(other)]),
      })),
    ],
    ["Live again", changes.revived.map(plain)],
    ["Removed", changes.removed.map(plain)],
    ["Purged", changes.purged.map(({ id, at, by }) => ({ id, text: `by ${oneLine(by, 80)} at ${at}` }))],
    ["Habits", changes.habits.map(moveOf)],
    ["Cards and settings", (changes.files ?? []).map((text) => ({ text }))],
  ];
  return all.filter(([, items]) => items.length);
}

function limited(items: Item[], most: number, line: (item: Item) => string[], rest: string): string[] {
  return [
    ...items.slice(0, most).flatMap(line),
    ...(items.length > most ? [`${rest}and ${items.length - most} more`] : []),
  ];
}

export function changeLines(changes: Changes, most = ITEMS_NAMED): string[] {
  const line = (item: Item): string[] => [
    `  ${item.id ? `${id({ id: item.id })}  ` : ""}${item.text}`,
    ...(item.more ?? []).map(([label, text]) => `    ${paint("dim", label)}  ${text}`),
  ];
  return sections(changes).flatMap(([title, items]) => [
    paint("bold", `${title} (${items.length})`),
    ...limited(items, most, line, "  "),
  ]);
}

/** A code host refuses a comment of more than 65,536 characters. */
const COMMENT_LENGTH = 60_000;

/** A pull-request comment. Stored text sits in code spans, where it can link, mention and render nothing. */
export function changeMarkdown(changes: Changes, most = ITEMS_NAMED): string[] {
  const line = (item: Item): string[] => [
    `- ${item.id ? `${shortId(item.id)} ` : ""}${markdownCode(item.text)}`,
    ...(item.more ?? []).map(([label, text]) => `  - ${label} ${markdownCode(oneLine(text, EXCERPT_LENGTH))}`),
  ];
  const body = sections(changes).flatMap(([title, items]) => [
    "",
    `### ${title} (${items.length})`,
    "",
    ...limited(items, most, line, "- "),
  ]);
  if (most > 1 && body.join("\n").length > COMMENT_LENGTH) return changeMarkdown(changes, Math.floor(most / 2));
  return ["## Memory changes", ...(body.length ? body : ["", "None."])];
}

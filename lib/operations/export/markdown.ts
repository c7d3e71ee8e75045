/** Memories as markdown that a person or an agent reads without lerim. */

import { isEverywhere } from "../../model/cues/glob-text.js";
import { addTo } from "../../model/lists.js";
import { shortId } from "../../model/record/names.js";
import { markdownCode, markdownText } from "../../model/text/inert-text.js";
import { oneLine, printable } from "../../model/text/plain-text.js";
import { withoutPrivate } from "../../model/text/private-text.js";
import { doubtNotes, missingNote, statusNote } from "../core/cautions.js";
import type { Memory } from "../core/present.js";

export interface Section {
  heading: string;
  /** Empty for what holds in any file. */
  applies: string[];
  memories: Memory[];
}

export function marker(format: string): string {
  return `<!-- lerim export --format ${format}: generated. The next export replaces any edit made here. -->`;
}

/** One line that keeps its code spans and opens nothing else. Agents read a bare `@path` as a file to include. */
function prose(text: string): string {
  return oneLine(withoutPrivate(text))
    .split(/(?<![`\\])(`[^`]+`)(?!`)/)
    .map((part, i) => (i % 2 ? part : part.replace(/\S(?:.*\S)?/, markdownText).replaceAll("@", "\\@")))
    .join("")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

function code(text: string): string {
  return text.includes("`") ? markdownCode(text) : `\`${oneLine(text)}\``;
}

/** Lines that stay as they are, in a fence that they cannot close. */
export function fenced(text: string, indent = ""): string {
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1);
  const lines = [`${fence}text`, ...withoutPrivate(text).split(/\r\n?|\n/), fence];
  return lines.map((line) => line && indent + line).join("\n");
}

function item(memory: Memory, { applies }: Section): string {
  const { title, body, commands, branch, expires, status } = memory;
  const isBlock = body.includes("\n");
  const repeatsTitle = oneLine(body).startsWith(title.replace(/…$/, ""));
  const text = isBlock || !body ? title : repeatsTitle ? body : `${title.replace(/\.$/, "")}: ${body}`;
  const doubts = [
    statusNote(memory),
    memory.contested && "contested",
    ...doubtNotes({ ...memory, branch: undefined }).map((note) => note.replace(/^in doubt: /, "")),
    memory.stale && "the code that it cites has changed",
    missingNote(memory),
  ].filter(Boolean);
  const notes = [
    `${memory.created.slice(0, 10)}, ${shortId(memory.id)}`,
    applies.length && commands && `when running ${commands.map(code).join(", ")}`,
    branch && `written on branch ${code(branch)}`,
    expires && `until ${prose(expires)}`,
  ].filter(Boolean);
  const standing = [memory.primitive === "decision" && "Decision", status && prose(status)].filter(Boolean).join(", ");
  const line = `- ${standing && `**${standing}:** `}${prose(text)} (${notes.join("; ")})`;
  const marked = doubts.length ? `${line} **In doubt:** ${prose(doubts.join("; "))}` : line;
  return isBlock ? `${marked}\n\n${fenced(body, "  ")}\n` : marked;
}

function scopeOf({ applies = [], commands }: Memory): [rank: number, heading: string] {
  const listed = (texts: readonly string[]): string => texts.toSorted().map(code).join(", ");
  const excepted = applies.filter((glob) => glob[0] === "!").map((glob) => glob.slice(1));
  const except = excepted.length ? `, except ${listed(excepted)}` : "";
  if (!isEverywhere(applies)) return [1, `In ${listed(applies.filter((glob) => glob[0] !== "!"))}${except}`];
  return commands ? [2, `When running ${listed(commands)}${except}`] : [0, `Everywhere${except}`];
}

/** What holds everywhere, then in some files, then for some commands. */
export function sections(memories: readonly Memory[]): Section[] {
  const groups = new Map<string, Memory[]>();
  for (const memory of memories) addTo(groups, scopeOf(memory).join(""), memory);
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, memories]) => ({
      heading: key.slice(1),
      applies: key[0] === "1" ? (memories[0].applies ?? []).toSorted() : [],
      memories,
    }));
}

export function sectionText(section: Section): string {
  return `## ${section.heading}\n\n${section.memories.map((memory) => item(memory, section)).join("\n")}`.trimEnd();
}

export function page(blocks: readonly string[]): string {
  return printable(`${blocks.join("\n\n")}\n`);
}

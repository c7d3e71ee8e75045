/** Finds the memories whose cues fit what an agent is doing. Paths are from the project's root, with forward slashes. */
import { addTo, cached } from "../lists.js";
import { commandsRun, startsWith } from "./commands.js";
import { type CuedSegment, type CueMatch, KEY, matchCues } from "./cue.js";

export function matchFiles(segments: readonly CuedSegment[], paths: readonly string[]): CueMatch[] {
  const byKey = new Map<string, string[]>();
  for (const path of paths) {
    const names = path.split("/");
    addTo(byKey, KEY.name(names[names.length - 1]), path);
    for (let depth = 0; depth <= names.length; depth++) addTo(byKey, KEY.path(names.slice(0, depth).join("/")), path);
  }
  const patterns = new Map<string, RegExp>();
  return [...byKey].flatMap(([key, below]) =>
    matchCues(segments, key, ([piece = "", pattern]) =>
      below.find(
        (path) => path.includes(piece) && (!pattern || cached(patterns, pattern, () => new RegExp(pattern)).test(path)),
      ),
    ),
  );
}

/** `parts` are the words of each part of a chain. */
export function matchCommands(segments: readonly CuedSegment[], parts: readonly string[][]): CueMatch[] {
  return parts
    .flatMap(commandsRun)
    .flatMap((words) =>
      matchCues(segments, KEY.program(words[0]), (start) => (startsWith(words, start) ? words.join(" ") : undefined)),
    );
}

/** `text` is as `errorText` gives it. */
export function matchErrors(segments: readonly CuedSegment[], text: string): CueMatch[] {
  return text ? matchCues(segments, KEY.error, ([error]) => (holdsWords(text, error) ? error : undefined)) : [];
}

function holdsWords(text: string, words: string): boolean {
  for (let at = text.indexOf(words); at !== -1; at = text.indexOf(words, at + 1)) {
    if (!/\w\w/.test(text.slice(at + words.length - 1, at + words.length + 1))) return true;
  }
  return false;
}

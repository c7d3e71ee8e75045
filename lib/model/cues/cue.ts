/**
 * A cue is one situation that a memory is for: a file, a command or an error. The digest keeps each cue as a term of an
 * index of its own, spelled so that an event looks up only the few cues that could match it.
 */
import { holders, type SearchSegment, termsStartingWith } from "../search/corpus.js";
import type { Postings } from "../search/postings.js";

export interface Cue {
  /** What an event must have for the cue to be worth testing: see `KEY`. */
  key: string;
  /** Where the memory says it: under a key of its own, or by naming the thing. */
  from: "applies" | "commands" | "cites" | "text";
  /** As the memory spells it. */
  written: string;
  /** Higher for a cue that fits fewer situations. */
  narrowness: number;
  /** What is compared with the event, in the form that its kind of cue needs. */
  test: string[];
}

export const KEY = {
  /** A path, or the folder that a glob starts in; empty for the project's root. */
  path: (path: string): string => `path ${path}`,
  /** A file of this name in any folder. */
  name: (fileName: string): string => `name ${fileName}`,
  /** One file, which a prompt may call by its name alone. */
  called: (fileName: string): string => `called ${fileName}`,
  program: (name: string): string => `program ${name}`,
  error: "error",
};

/** Terms that say what a memory has, and match no event. */
export const MARK = { pinned: "pinned", waits: "waits", placed: "placed" } as const;

export function placeMark(place: string): string {
  return `${MARK.placed}:${place}`;
}

export interface CuedSegment extends SearchSegment {
  cues: Postings;
}

export function cueTerm({ key, ...rest }: Cue): string {
  return `${key}\t${JSON.stringify(rest)}`;
}

function cueIndex(segment: CuedSegment): SearchSegment {
  return { ...segment, postings: segment.cues };
}

/** The visible rows that have this mark, or this cue's term. */
export function rowsWith(segment: CuedSegment, term: string): number[] {
  return holders(cueIndex(segment), term);
}

export interface CueMatch {
  segment: number;
  row: number;
  cue: Omit<Cue, "key">;
  /** The path, command or error that it matched. */
  matched: string;
}

/** The rows with a cue under `key` for which `match` names what it fits. */
export function matchCues(
  segments: readonly CuedSegment[],
  key: string,
  match: (test: string[]) => string | undefined,
): CueMatch[] {
  return termsStartingWith(segments.map(cueIndex), `${key}\t`).flatMap((term) => {
    const cue: CueMatch["cue"] = JSON.parse(term.slice(key.length + 1));
    const matched = match(cue.test);
    if (matched === undefined) return [];
    return segments.flatMap((part, segment) => rowsWith(part, term).map((row) => ({ segment, row, cue, matched })));
  });
}

/** Why a cue brought its memory. */
export function explainCue({ cue: { from, written }, matched }: Pick<CueMatch, "cue" | "matched">): string {
  const said = { applies: "it applies to", commands: "it is for", cites: "it cites", text: "its text names" }[from];
  return `${said} ${written}${matched === written ? "" : `, which matches ${matched}`}`;
}

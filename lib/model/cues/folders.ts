import { termsStartingWith } from "../search/corpus.js";
import { type CuedSegment, type CueMatch, KEY, matchCues } from "./cue.js";

/** The cues that start at a folder or below it, whether or not their files exist. The project's root is empty. */
export function matchBelow(segments: readonly CuedSegment[], folder: string): CueMatch[] {
  const indexes = segments.map((segment) => ({ ...segment, postings: segment.cues }));
  const below = termsStartingWith(indexes, KEY.path(folder && `${folder}/`)).map((term) => term.split("\t", 1)[0]);
  return [...new Set([KEY.path(folder), ...below])].flatMap((key) => matchCues(segments, key, () => folder || "."));
}

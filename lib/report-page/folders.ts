import { type CueMatch, explainCue, KEY, matchCues } from "../model/cues/cue.js";
import { matchBelow } from "../model/cues/folders.js";
import { baseOf } from "../model/cues/glob-text.js";
import { matchFiles } from "../model/cues/match.js";
import { cached } from "../model/lists.js";
import type { Hit } from "./finder.js";
import { type Row, type Segment, segmentsOf } from "./segments.js";
import type { Standing } from "./standing.js";

export interface Folder {
  /** The live memories about it, narrowest first. */
  hits: Hit[];
  /** The folders and files in it that memories name, those with the most first. */
  parts: { name: string; memories: number }[];
}

/** What is known about a folder or a file, by the cues that bring memories to an agent. The root is empty. */
export function folderIn(standing: Standing, path: string): Folder {
  const segments = segmentsOf(standing, false);
  const entryOf = ({ segment, row }: CueMatch): Row => segments[segment].entry(row);
  const below = matchBelow(segments, path).map((match) => ({ ...match, matched: match.cue.written }));
  const byNarrowness = (matches: CueMatch[]): (Hit & { entry: Row })[] =>
    matches
      .map((match) => ({ match, entry: entryOf(match) }))
      .sort((a, b) => b.match.cue.narrowness - a.match.cue.narrowness || b.entry.age - a.entry.age)
      .map(({ match, entry }) => ({ entry, line: null, reason: explainCue(match) }));
  const hits = new Map<string, Hit>();
  const found = [
    ...byNarrowness([...below, ...matchFiles(segments, [path])]),
    ...byNarrowness(fromAbove(segments, path)),
  ];
  for (const hit of found) cached(hits, hit.entry.id, () => hit);

  const parts = new Map<string, Set<string>>();
  for (const match of below) {
    const [name] = baseOf(match.cue.written)
      .slice(path ? path.length + 1 : 0)
      .split("/");
    if (name) cached(parts, name, () => new Set<string>()).add(entryOf(match).id);
  }
  return {
    hits: [...hits.values()],
    parts: [...parts]
      .map(([name, ids]) => ({ name, memories: ids.size }))
      .sort((a, b) => b.memories - a.memories || a.name.localeCompare(b.name)),
  };
}

/** Globs such as `*.sql`, which reach into a folder at any depth. The page has no list of files to try them on. */
function fromAbove(segments: readonly Segment[], path: string): CueMatch[] {
  if (!path || /[^/]\.\w+$/.test(path)) return [];
  const names = path.split("/");
  return names.flatMap((_, depth) => {
    const above = names.slice(0, depth).join("/");
    return matchCues(segments, KEY.path(above), () => path)
      .filter(({ cue }) => /^\/?\*\*\/[^/]*[^/*][^/]*$|^[^/]*\*[^/]*$/.test(cue.written.slice(above.length)))
      .map((match) => ({ ...match, matched: match.cue.written }));
  });
}

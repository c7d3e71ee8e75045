import { KEY, matchCues } from "../../model/cues/cue.js";
import { errorKey } from "../../model/cues/errors.js";
import { ONE_FILE } from "../../model/cues/glob-text.js";
import { matchErrors, matchFiles } from "../../model/cues/match.js";
import { type PromptParts, readPrompt } from "../../model/cues/prompt.js";
import { aboutError, type Fit, fits } from "../../model/search/foreseen.js";
import { termCount } from "../../model/search/postings.js";
import type { rank } from "../../model/search/rank.js";
import { relevant as pickRelevant } from "../../model/search/relevance.js";
import { RECALL } from "../../model/search/weights.js";
import { ROW } from "../../storage/digest/segment.js";
import { type Entry, isMemory } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { fromRoot, projectPaths } from "../core/project-paths.js";
import type { Session } from "../core/session.js";
import { withView } from "../core/with-view.js";
import { type Found, findWith, type Hit, presentHits } from "../memories/hits.js";
import { byNarrowness, type Cued, inOtherPackage, MOST_AN_EVENT, type Recalled } from "./recall.js";
import { afterNewerRivals, distinct } from "./rivals.js";

const CANDIDATES = 10;

export interface Prompted {
  recalled: (Found & Recalled)[];
  /** How well the request fits the memories nearest to it, by id. What the agent then does may settle which it needs. */
  interest: Record<string, number>;
}

function asFound({ entry, cue, why }: Cued): Found & Recalled {
  const explanation = { parts: { words: cue.narrowness, passage: 0, proximity: 0, date: 0 }, matches: [] };
  return { entry, why, segment: 0, row: 0, score: cue.narrowness, line: null, explanation };
}

function byWords(found: Found): Found & Recalled {
  return { ...found, why: `the prompt says ${found.explanation.matches.map(({ word }) => word).join(", ")}` };
}

/** What a prompt brings: by the errors and paths that it names, by `when`, and by the memories' text. */
export async function forPrompt(session: Session, prompt: string, folder = session.environment.cwd): Promise<Prompted> {
  const parts = readPrompt(prompt);
  if (!parts.request.trim() && !parts.errors) return { recalled: [], interest: {} };
  return withView(session, (snapshots) => promptedIn(session, snapshots, parts, folder));
}

function promptedIn(
  session: Session,
  snapshots: Snapshot[],
  { request, errors, paths }: PromptParts,
  folder: string,
): Prompted {
  const segments = snapshots.flatMap((snapshot) => snapshot.segments(false));
  const files = projectPaths(session, paths, folder);
  const isElsewhere = inOtherPackage(session, files.length ? null : fromRoot(session, folder));
  // Summaries are of whole conversations, and of any project's.
  const accept = (entry: Entry): boolean => entry.type !== ROW.summary && !isElsewhere(entry);
  const find = (ranker: typeof rank, text: string): Found[] =>
    findWith(ranker, snapshots, text, { limit: CANDIDATES, now: session.environment.now(), accept }, segments);

  const near = (segments.some(({ cues }) => termCount(cues)) ? find(fits, request) : []) as (Found & Fit)[];
  const best = Math.max(...near.map(({ fit }) => fit));
  const clear = best >= RECALL.bar ? near.filter(({ fit }) => fit >= best * RECALL.runnerUp) : [];
  // Without `when`, shared words are weaker evidence, and are weighed clause by clause.
  const said = clear.some(({ entry }) => isMemory(entry) && entry.record.when) ? clear : find(pickRelevant, request);

  const named = byNarrowness(segments, [
    ...matchErrors(segments, errorKey(`${errors}\n${request}`)),
    ...matchFiles(segments, files),
    ...paths.flatMap((name) => matchCues(segments, KEY.called(name), () => name)),
  ]).filter(({ entry }) => accept(entry));
  const isExact = ({ cue }: Cued): boolean => cue.narrowness >= ONE_FILE - 0.5;
  const all = [
    ...named
      .filter(isExact)
      .slice(0, said.length ? MOST_AN_EVENT - 1 : undefined)
      .map(asFound),
    ...[...said, ...(errors ? find(aboutError, errors) : [])].map(byWords),
    ...named.map(asFound),
  ].filter(({ entry }, at, list) => list.findIndex((other) => other.entry.id === entry.id) === at);
  return {
    recalled: afterNewerRivals(distinct(all.slice(0, CANDIDATES)), accept),
    interest: Object.fromEntries(near.map(({ entry, fit }) => [entry.id, fit])),
  };
}

/** At most three memories that clearly bear on a prompt, and none when none does. It takes no lock. */
export async function relevant(session: Session, prompt: string): Promise<Hit[]> {
  return presentHits(session, (await forPrompt(session, prompt)).recalled);
}

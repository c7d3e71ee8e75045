import { join } from "node:path";
import { matchFiles } from "../../model/cues/match.js";
import { type Suggestion, suggest } from "../../model/hint.js";
import { oneLine } from "../../model/text/plain-text.js";
import type { Memory } from "../core/present.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { about } from "../memories/about.js";
import { list } from "../memories/list.js";
import { search } from "../memories/search.js";

/** A command that was run on the store, and its first result. */
export interface Recall {
  command: Suggestion;
  memory: Memory;
}

const FILES_TRIED = 2000;
const WORDS_ASKED = 4;

/** One real recall: for the file with the narrowest memory or, where no file has one, for the newest memory's words. */
export async function firstRecall(whole: Session, files: readonly string[]): Promise<Recall | null> {
  const session = { ...whole, locations: [whole.target] };
  const segments = (await view(session)).flatMap((snapshot) => snapshot.segments(false));
  const step = Math.ceil(files.length / FILES_TRIED);
  const tried = files.filter((_, i) => i % step === 0);
  const [match] = matchFiles(segments, tried).toSorted((a, b) => b.cue.narrowness - a.cue.narrowness);
  const [scoped] = match ? await about(session, join(session.worktree, match.matched), { limit: 1 }) : [];
  if (scoped) return { command: suggest("about", [match.matched]), memory: scoped };
  const [newest] = await list(session, { limit: 1 });
  const words = oneLine(newest?.title ?? "")
    .match(/[\p{L}\p{N}]{3,}/gu)
    ?.slice(0, WORDS_ASKED);
  const [found] = words ? await search(session, words.join(" "), { limit: 1 }) : [];
  return found ? { command: suggest("search", words), memory: found } : null;
}

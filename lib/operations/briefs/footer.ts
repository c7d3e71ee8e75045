import { flag, inProse, suggest } from "../../model/hint.js";
import { topics } from "../../model/record/topics.js";
import { counted, oneLine } from "../../model/text/plain-text.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { present } from "../core/present.js";
import { inSessionStore, type Session } from "../core/session.js";
import { CUT, type Escape } from "./lines.js";

/** Topics come from this many memories of a store, so a large one costs no more. */
const SAMPLED = 300;
const MOST_TOPICS = 24;
const LEADS = { word: "", path: "files in ", program: "running " };

function command(session: Session, name: "show" | "search"): string {
  return inProse(inSessionStore(session, suggest(name, [name === "show" ? "ID" : "WORDS"])));
}

export function cutLegend(session: Session): string {
  return `${CUT} ends a long memory; ${command(session, "show")} prints it whole.`;
}

export function leftOutLine(session: Session, count: number, pinned: number): string {
  const among = pinned ? `, ${pinned} of them pinned` : "";
  return `${counted(count, "more memory", "more memories")} left out${among}; ${command(session, "search")} finds them.`;
}

/** A sentence of at most `room` bytes, with a space before it, on what the memories not yet `covered` are about. */
export function topicsSentence(
  snapshots: readonly Snapshot[],
  covered: ReadonlySet<string>,
  safe: Escape,
  room: number,
): string {
  const rest = snapshots
    .flatMap((snapshot) => snapshot.sample(SAMPLED))
    .filter(({ id, live }) => live && !covered.has(id));
  const named = topics(rest.map(present), MOST_TOPICS);
  const sentence = (): string => {
    const groups = Object.entries(LEADS).flatMap(([kind, lead]) => {
      const names = named.filter((topic) => topic.kind === kind).map(({ name }) => safe(oneLine(name)));
      return names.length ? lead + names.sort().join(", ") : [];
    });
    return groups.length ? ` Topics: ${groups.join("; ")}.` : "";
  };
  while (named.length && Buffer.byteLength(sentence()) > room) named.pop();
  return sentence();
}

/** A saved brief, its commands spelled for a reader who may stand elsewhere than its writer did. */
export function withOwnCommands(session: Session, page: string): string {
  const text = page.replace(
    /^((?:\(…\) ends|\d+ more) [^`\n]*)`lerim (show|search) [^\n]*?`(?= prints| finds)/gm,
    (_, lead, name) => lead + command(session, name),
  );
  // `--project` reads one store alone.
  return session.storeFlags.project && /^- .* \[personal\]/m.test(text)
    ? `${text}For a personal memory, give ${inProse(flag("global"))} in place of ${inProse(flag("project"))}.\n`
    : text;
}

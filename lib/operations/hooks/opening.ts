import { commandLine, suggest } from "../../model/hint.js";
import { counted, oneLine } from "../../model/text/plain-text.js";
import { brief, type PageLines } from "../briefs/brief.js";
import { cards } from "../briefs/cards.js";
import { byteLength } from "../briefs/lines.js";
import { inSessionStore, type Session } from "../core/session.js";
import { view } from "../core/view.js";
import { lateIn } from "../habits/habits.js";
import { loadedBy } from "./loaded-rules.js";

// Agents cut or spill context at about 10,000 characters, and a prompt's memories may follow this.
const CARD_BYTES = 3000;
const BRIEF_BYTES = 2500;
/** Pinned memories may take the opening up to this size. */
const OPENING_BYTES = 7400;
const HABITS_NAMED = 3;

/** What an agent should know at its start: the cards, a short brief and, if `mayRemind` agrees, what is due. */
export async function opening(session: Session, mayRemind: () => boolean, agent?: string): Promise<PageLines> {
  const snapshots = await view(session);
  const written = cardLines(session);
  const { lines, ids } = await brief(session, snapshots, oneLine, {
    budget: BRIEF_BYTES,
    pinnedBytes: OPENING_BYTES - BRIEF_BYTES - byteLength(written),
    generalOnly: true,
    isKnown: loadedBy(session, agent),
  });
  const late = lateIn(snapshots, session.environment.now());
  const names = late.slice(0, HABITS_NAMED).map(({ habit }) => oneLine(habit, 40));
  const due = `${counted(late.length, "habit is", "habits are")} due for a reading: ${names.join(", ")}${late.length > names.length ? " and more" : ""} (${commandLine(inSessionStore(session, suggest("due")))}).`;
  return {
    lines: [...written, ...(lines.length ? ["", ...lines] : []), ...(late.length && mayRemind() ? ["", due] : [])],
    ids,
  };
}

/** Short cards whole, and long ones in equal shares of what room is left. */
function cardLines(session: Session): string[] {
  const found = cards(session);
  let room = CARD_BYTES;
  const shortestFirst = found.toSorted((a, b) => a.text.length - b.text.length);
  const fitted = new Map(
    shortestFirst.map((card, i) => {
      const lines = fit(
        session,
        card.text.split("\n").map((line) => `> ${line}`),
        room / (found.length - i),
      );
      room -= byteLength(lines);
      return [card, lines];
    }),
  );
  return found.flatMap((card) => [
    "",
    `## The ${card.scope} card ${card.name}, written by a person`,
    ...(fitted.get(card) ?? []),
  ]);
}

function fit(session: Session, lines: string[], room: number): string[] {
  let used = 0;
  const end = lines.findIndex((line) => {
    used += byteLength([line]);
    return used > room;
  });
  if (end === -1) return lines;
  // A character takes three bytes at most, counted in UTF-16 units.
  return [
    ...(end ? lines.slice(0, end) : [oneLine(lines[0], Math.floor(room / 3))]),
    `(The rest: ${commandLine(inSessionStore(session, suggest("cards")))})`,
  ];
}

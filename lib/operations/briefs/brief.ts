import { DEFAULT_BRIEF_BYTES } from "../../model/defaults.js";
import { usageError } from "../../model/error.js";
import { SMALLEST_BRIEF_BYTES } from "../../model/record/usefulness.js";
import { gist } from "../../model/text/paraphrase.js";
import { ROW } from "../../storage/digest/segment.js";
import { type Entry, isMemory } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { presentChecked } from "../core/checked.js";
import type { Memory } from "../core/present.js";
import type { Session } from "../core/session.js";
import { habitsIn } from "../habits/habits.js";
import { newerRival } from "../rewrites/doubt.js";
import { cutLegend, leftOutLine, topicsSentence } from "./footer.js";
import { generalItems, type Item, pinnedItems, rankedItems, TITLES } from "./items.js";
import { byteLength, CUT, type Escape, factLine, habitLine, wholeText } from "./lines.js";

/** Lines of a page, and the records that they cite. */
export interface PageLines {
  lines: string[];
  ids: string[];
}

export interface BriefOptions {
  budget?: number;
  /** Bytes beyond the budget that only pinned memories may take. */
  pinnedBytes?: number;
  /** Leaves out the memories that wait for a file or a command, where a hook will bring them. */
  generalOnly?: boolean;
  /** Leaves out the memories that the reader has from elsewhere. */
  isKnown?: (entry: Entry) => boolean;
}

const SHORTEST_LINE_BYTES = 40;
const TOPICS_BYTES = 360;
const TOPICS_SHARE = 1 / 7;
/** Once this many items in a row do not fit, the page is full. */
const MISFITS = 5;

/** The durable view: whole items within a budget of bytes, then one line on what was left out. */
export async function brief(
  session: Session,
  snapshots: readonly Snapshot[],
  safe: Escape,
  { budget = DEFAULT_BRIEF_BYTES, pinnedBytes = 0, generalOnly = false, isKnown = () => false }: BriefOptions = {},
): Promise<PageLines & { leftOut: number }> {
  if (!Number.isInteger(budget) || budget < SMALLEST_BRIEF_BYTES)
    throw usageError(`The budget must be a whole number of bytes, ${SMALLEST_BRIEF_BYTES} or more.`);
  const most = Math.ceil(budget / SHORTEST_LINE_BYTES);
  const habits = habitsIn(snapshots, session.environment.now());
  const total = snapshots.reduce((sum, snapshot) => sum + snapshot.count(ROW.memory).live, habits.length);
  const pinned = pinnedItems(snapshots).filter((item) => !("entry" in item && isKnown(item.entry)));

  const sections = new Map<string, string[]>(TITLES.map((title) => [title, []]));
  const ids: string[] = [];
  const footer: string[] = [];
  /** What is shown, or is said by something shown. */
  const covered = new Set<string>();
  const said = new Set<string>();
  let room = budget + pinnedBytes - byteLength(["", leftOutLine(session, total, pinned.length)]);
  /** Adds items while more than `spare` bytes are left. */
  const fill = async (items: readonly Item[], spare: number, patience = MISFITS): Promise<void> => {
    let misfits = 0;
    for (const item of afterNewerRivals(items)) {
      const { id } = "entry" in item ? item.entry : item.habit;
      if (covered.has(id)) continue;
      const memory = "entry" in item ? (await presentChecked(session, [item.entry]))[0] : null;
      const claim = memory && !memory.rivals ? claimKey(memory) : id;
      if (said.has(claim) && !memory?.pinned) {
        covered.add(id);
        continue;
      }
      const line = "habit" in item ? habitLine(item.habit, safe) : factLine(memory as Memory, safe);
      const lines = sections.get(item.section) as string[];
      const added = [...(lines.length ? [] : ["", `## ${item.section}`]), line];
      const note = !footer.length && line.includes(safe(CUT)) ? [cutLegend(session)] : [];
      const bytes = byteLength([...added, ...note]);
      if (bytes <= room - spare) {
        [room, misfits] = [room - bytes, 0];
        lines.push(...added);
        footer.push(...note);
        ids.push(id);
        covered.add(id);
        said.add(claim);
      } else if (++misfits === patience) break;
    }
  };

  const before = room;
  await fill(pinned, 0, most);
  const pinnedLeft = pinned.filter((item) => "entry" in item && !covered.has(item.entry.id)).length;
  room -= Math.max(0, pinnedBytes - (before - room));
  const spare = Math.min(TOPICS_BYTES, budget * TOPICS_SHARE);
  if (!pinnedLeft) {
    await fill(generalItems(snapshots, most, habits, isKnown), spare);
    if (!generalOnly && room - spare > SHORTEST_LINE_BYTES) await fill(rankedItems(snapshots, most, true), spare);
  }
  const leftOut = total - ids.length;
  if (leftOut > 0)
    footer.push(
      leftOutLine(session, leftOut, pinnedLeft) +
        topicsSentence(snapshots, covered, safe, Math.min(room, TOPICS_BYTES)),
    );
  return {
    lines: [...[...sections.values()].flat(), ...(footer.length ? ["", ...footer] : [])].slice(1),
    ids,
    leftOut,
  };
}

/** The items, each after its newer rival, which takes a place in the same section. */
function* afterNewerRivals(items: readonly Item[]): Generator<Item> {
  for (const item of items) {
    // What is pinned gives up no room to what is not.
    const entry = "entry" in item && newerRival(item.entry, (rival) => isPinned(rival) || !isPinned(item.entry));
    if (entry) yield { ...item, entry };
    yield item;
  }
}

function isPinned(entry: Entry): boolean {
  return isMemory(entry) && entry.record.pinned === true;
}

/** Equal for two memories that say one thing of the same places. */
function claimKey(memory: Memory): string {
  return JSON.stringify([
    gist(wholeText(memory)),
    memory.applies,
    memory.commands,
    memory.cites?.map(({ path }) => path),
  ]);
}

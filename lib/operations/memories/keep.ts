import { usageError } from "../../model/error.js";
import { byAge, type Entry, type MemoryEntry } from "../../storage/snapshot/entry.js";
import { presentChecked } from "../core/checked.js";
import { NewFiles, subject } from "../core/new-files.js";
import { type Memory, present } from "../core/present.js";
import { resolve } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { write } from "../core/write.js";
import { rivalsOf } from "../rewrites/doubt.js";
import { areAlike } from "../rewrites/near-duplicates.js";
import { liveMemory, stampAfter } from "./closing.js";
import { edit } from "./edit.js";
import { renewal } from "./renew.js";

export interface Kept {
  /** The pairs that are no longer in doubt or contested, by id, the older first. */
  pairs: [string, string][];
  /** The stale memories that now rest on the code as it is. */
  renewed: Memory[];
}

/**
 * Says that these memories are still true. Rivals that are named together are settled with each other, and nothing
 * else. Any other memory has all its doubts settled, and is renewed if it is stale.
 */
export async function keep(session: Session, references: readonly string[]): Promise<Kept> {
  if (!references.length) throw usageError("Name the memories to keep.");
  const snapshots = await view(session);
  const named = references.map((reference) => resolve(snapshots, reference));
  const given = new Map(named.map(({ id, snapshot }) => [id, liveMemory(snapshot, id)]));
  const { pairs, alone } = meaningOf(given);
  const checked = await presentChecked(session, alone);
  const stale = alone.filter((_, i) => checked[i].stale);
  const edits = await Promise.all(stale.map((entry) => renewal(session, entry, checked[alone.indexOf(entry)])));
  const needed = edits.filter((change) => change !== null);
  if (needed.length) await edit(session, needed);

  const renewed: Entry[] = [];
  for (const home of snapshots) {
    const groups = [...pairs, ...stale.map((entry) => [entry])].filter(([first]) => first.snapshot === home);
    if (!groups.length) continue;
    const { snapshot } = await write(home.location, ({ snapshot }) => {
      const out = new NewFiles(snapshot);
      for (const group of groups)
        out.keeping(
          group.map(({ id }) => id),
          stampAfter(session.environment.now(), group),
        );
      const { size } = new Set(groups.flat().map(({ id }) => id));
      return {
        files: out.files,
        message: subject("Keep", size > 1 ? `${size} memories` : present(groups[0][0]).title),
      };
    });
    renewed.push(...stale.filter((entry) => entry.snapshot === home).flatMap(({ id }) => snapshot.get(id) ?? []));
  }
  return { pairs: pairs.map(([a, b]) => [a.id, b.id]), renewed: await presentChecked(session, renewed) };
}

/** The pairs to settle, the older first, and the memories that were named without a rival. */
function meaningOf(given: ReadonlyMap<string, MemoryEntry>): { pairs: Entry[][]; alone: MemoryEntry[] } {
  const pairs = new Map<string, Entry[]>();
  const alone: MemoryEntry[] = [];
  for (const entry of given.values()) {
    const rivals = rivalsOf(entry);
    const alike = [...given.values()].filter((other) => other.snapshot === entry.snapshot && areAlike(entry, other));
    const named = [...rivals.filter(({ id }) => given.has(id)), ...alike];
    if (!named.length) alone.push(entry);
    // Keeping a pair a second time, as a teammate may, must not settle doubts that nobody looked at.
    const isRepeat = [...given.keys()].some((id) => entry.snapshot.timeline.areKept(entry.id, id));
    for (const rival of named.length || isRepeat ? named : rivals) {
      const pair = [entry, rival].sort(byAge);
      pairs.set(pair[0].id + pair[1].id, pair);
    }
  }
  return { pairs: [...pairs.values()], alone };
}

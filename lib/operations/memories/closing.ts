import { areApart } from "../../model/cues/overlap.js";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { refuseCredentials } from "../../model/record/checks.js";
import { completeDraft } from "../../model/record/draft.js";
import { MOST_EVIDENCE } from "../../model/record/limits.js";
import { shortId } from "../../model/record/names.js";
import { oneLine } from "../../model/text/plain-text.js";
import { withoutPrivateFields } from "../../model/text/private-text.js";
import { hasExpired } from "../../model/time/expiry.js";
import { CLOCK_SKEW, iso } from "../../model/time/time.js";
import { type Entry, isMemory, type MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { newId } from "../../storage/write/naming.js";
import { NewFiles, subject } from "../core/new-files.js";
import { type Memory, present } from "../core/present.js";
import { resolve } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { write } from "../core/write.js";
import type { Added } from "./added.js";
import { originalsOf } from "./duplicates.js";

/**
 * No earlier than `now`, and after what it follows, so that a slow clock cannot turn a window inside out. A date
 * further ahead than clocks differ is a mistake, and is not followed.
 */
export function stampAfter(now: number, predecessors: readonly { created: number }[]): number {
  return predecessors.reduce(
    (time, { created }) => (created > now + CLOCK_SKEW ? time : Math.max(time, created + 1)),
    now,
  );
}

/** The live memory that a writer named, which must be in the store that is being written. */
export function liveMemory(snapshot: Snapshot, reference: string): MemoryEntry {
  const entry = resolve([snapshot], reference);
  refuseClosed(entry);
  return onlyMemory(entry);
}

function onlyMemory(entry: Entry): MemoryEntry {
  if (isMemory(entry)) return entry;
  throw new LerimError("not-a-memory", `${shortId(entry.id)} is a habit's reading.`, {
    hint: hint`Record a new one with ${suggest("habit", ["<name>", "<value>"])}.`,
  });
}

function refuseClosed(entry: Entry): void {
  const { id, snapshot } = entry;
  const closing = snapshot.timeline.closing(id);
  if (!closing) return;
  const by = closing.by ? ` by ${shortId(closing.by)}` : "";
  throw new LerimError(
    "already-closed",
    `${shortId(id)} ${closing.reason === "expired" ? "" : "was already "}${closing.reason}${by} at ${iso(closing.at)}.`,
    {
      hint: hint`See ${suggest("history", [shortId(id)])}.${isMemory(entry) ? hint` ${suggest("restore", [shortId(id)])} brings its text back.` : ""}`,
    },
  );
}

/** Finds memories in any of the session's stores, and refuses those that are not in `location`'s. */
export async function idsIn(
  session: Session,
  location: Session["target"],
  references: readonly string[],
): Promise<string[]> {
  const snapshots = references.length ? await view(session) : [];
  return references.map((reference) => idIn(snapshots, location, reference));
}

function idIn(snapshots: readonly Snapshot[], location: Session["target"], reference: string): string {
  const { id, snapshot } = resolve(snapshots, reference);
  if (snapshot.location === location) return id;
  throw new LerimError(
    "other-store",
    `${shortId(id)} is in the ${snapshot.location.scope} store, and only a memory there can replace it.`,
    {
      hint:
        snapshot.location.scope === "global"
          ? hint`Write the new claim with ${flag("global")}, or forget the old one.`
          : hint`Write the new claim without ${flag("global")}.`,
    },
  );
}

function checkedEvidence(why: unknown): string {
  const text = typeof why === "string" ? oneLine(why) : "";
  if (!text)
    throw usageError(
      "A retraction names its evidence.",
      hint`Give ${flag("why")}: a test, an incident, a link or a memory's id.`,
    );
  if (text.length > MOST_EVIDENCE)
    throw new LerimError("size", `Refused (size): the evidence is limited to ${MOST_EVIDENCE} characters.`);
  refuseCredentials({ evidence: text });
  return text;
}

/** Retracts memories or readings, in whichever store holds each. Evidence that is a memory's short id is stored whole. */
export async function forget(
  session: Session,
  references: readonly string[],
  options: { why: string },
): Promise<Memory[]> {
  const evidence = checkedEvidence(withoutPrivateFields({ evidence: options?.why }, session.environment.note).evidence);
  const snapshots = await view(session);
  const entries = references.map((reference) => resolve(snapshots, reference));
  entries.forEach(refuseForgotten);
  const forgotten: Memory[] = [];
  for (const home of new Set(entries.map(({ snapshot }) => snapshot))) {
    const ids = [...new Set(entries.filter(({ snapshot }) => snapshot === home).map(({ id }) => id))];
    const named = /^[0-9a-f]{8,12}$/.test(evidence) ? home.matching((other) => other.startsWith(evidence)) : [];
    const why = named.length === 1 ? named[0].id : evidence;
    const { snapshot } = await write(home.location, ({ snapshot }) => {
      const out = new NewFiles(snapshot);
      const found = ids.map((id) => resolve([snapshot], id));
      for (const entry of found) {
        refuseForgotten(entry);
        out.tombstone(entry.id, stampAfter(session.environment.now(), [entry]), { why });
      }
      return {
        files: out.files,
        message: subject("Forget", found.length > 1 ? `${found.length} records` : present(found[0]).title),
      };
    });
    for (const id of ids) forgotten.push(present(resolve([snapshot], id)));
  }
  return forgotten;
}

/** An earlier reading is closed by the next one, yet may still be wrong. */
function refuseForgotten(entry: Entry): void {
  if (isMemory(entry) || entry.snapshot.timeline.closing(entry.id)?.reason === "forgotten") refuseClosed(entry);
}

/** Closes one live memory in favour of another, and returns the closed one. */
export async function supersede(
  session: Session,
  oldReference: string,
  newReference: string,
  options: { why?: string } = {},
): Promise<Memory> {
  const why = options.why === undefined ? undefined : checkedEvidence(options.why);
  const snapshots = await view(session);
  const { id: by, created, snapshot: home } = resolve(snapshots, newReference);
  const id = idIn(snapshots, home.location, oldReference);
  if (id === by) throw usageError("A memory cannot replace itself.", "Give the old id, then the new one.");
  const { snapshot } = await write(home.location, ({ snapshot }) => {
    const [old, successor] = [liveMemory(snapshot, id), liveMemory(snapshot, by)];
    const out = new NewFiles(snapshot);
    const circle = snapshot.timeline.circle(id, by);
    const follows = [old, { created: successor.created - 1 }, ...circle.map(({ at }) => ({ created: at }))];
    const overrules = [...new Set(circle.map(({ record }) => record))];
    out.tombstone(id, stampAfter(session.environment.now(), follows), { by, why, overrules });
    return { files: out.files, message: subject("Supersede", present(old).title) };
  });
  const closed = resolve([snapshot], id);
  if (closed.created > created) {
    session.environment.note(
      hint`That closed the newer of the two. If the ids were the wrong way round: ${suggest("restore", [shortId(id)])}, then supersede ${shortId(by)} by the id that it prints.`,
    );
  }
  return present(closed);
}

/** Brings a closed memory's text back as a new memory. Its old window, and whatever replaced it, stay as they are. */
export async function restore(session: Session, reference: string): Promise<Added> {
  const { id: restores, snapshot: home } = resolve(await view(session), reference);
  const { plan, queued, snapshot } = await write(home.location, ({ snapshot }) => {
    const { record } = onlyMemory(resolve([snapshot], restores));
    const closing = snapshot.timeline.closing(restores);
    if (!closing)
      throw new LerimError("not-closed", `${shortId(restores)} is live.`, { hint: "There is nothing to restore." });
    const duplicate = originalsOf(snapshot, record).find(
      (other) => other.live && !areApart(other.record.applies, record.applies),
    );
    if (duplicate) return { id: duplicate.id, files: [], message: "" };
    const draft = completeDraft({
      ...record,
      body: record.body || record.title,
      created: undefined,
      expires: hasExpired(record, session.environment.now()) ? undefined : record.expires,
      source: record.source ?? undefined,
    });
    const id = newId();
    const out = new NewFiles(snapshot);
    out.memory({
      ...draft,
      id,
      restores,
      cites: record.cites,
      created: stampAfter(session.environment.now(), [{ created: closing.at }]),
    });
    return { id, files: out.files, message: subject("Restore", draft.title) };
  });
  const successor = snapshot.get(snapshot.timeline.closing(restores)?.by ?? "");
  if (plan.files.length && successor?.live) {
    session.environment.note(
      hint`What replaced it stays live: "${oneLine(present(successor).title, 100)}" If that is wrong: ${suggest("supersede", [shortId(successor.id), shortId(plan.id)])}`,
    );
  }
  const status = plan.files.length === 0 ? "duplicate" : queued ? "queued" : "added";
  return { status, memory: present(resolve([snapshot], plan.id)), closed: [], mayReplace: [] };
}

import fs from "node:fs";
import { join } from "node:path";
import { LerimError, messageOf, usageError } from "../../model/error.js";
import type { Amendment } from "../../model/format/amend.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { cached } from "../../model/lists.js";
import { completeDraft } from "../../model/record/draft.js";
import { FIELDS, type GivenLabels, LABEL_KEYS } from "../../model/record/fields.js";
import { shortId } from "../../model/record/names.js";
import { withoutPrivateFields } from "../../model/text/private-text.js";
import { ensureFolder, readText, removeFile } from "../../storage/files.js";
import { isMemory, type MemoryEntry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { newId } from "../../storage/write/naming.js";
import { subject } from "../core/new-files.js";
import { type Memory, masked, present } from "../core/present.js";
import { resolve } from "../core/resolve.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { write } from "../core/write.js";
import type { WritePlan } from "../core/write-plan.js";
import { labelsIn, noteUnmatched } from "./applies.js";
import { cite } from "./cite.js";
import { EditedFile } from "./edited-file.js";

/** What to change. A label that is given takes the place of the memory's own. */
export interface EditOptions extends GivenLabels {
  text?: string;
  title?: string;
  cite?: string | string[];
  /** The keys to empty, by their names or their flags'. */
  clear?: string[];
  /** Opens the memory in the user's editor, where nothing else is given. */
  editor?: boolean;
}

export interface Edit extends EditOptions {
  id: string;
}

/** A change to one memory. `apply` runs when it is the write's turn, on the file as it is then. */
export interface Change {
  entry: MemoryEntry;
  apply(file: EditedFile): void;
}

/** Changes memories in place, in one commit a store, and returns them. */
export async function edit(session: Session, edits: readonly Edit[]): Promise<Memory[]> {
  const snapshots = await view(session);
  const entries = edits.map(({ id }) => memoryNamed(snapshots, id));
  const changes: Change[] = [];
  const inEditor: MemoryEntry[] = [];
  for (const [i, entry] of entries.entries()) {
    const amendment = await amendmentOf({ ...session, target: entry.snapshot.location }, edits[i]);
    if (amendment) changes.push({ entry, apply: (file) => file.amend(amendment) });
    else if (edits[i].editor) inEditor.push(entry);
    else
      throw usageError(
        `Nothing to change in ${shortId(entry.id)}.`,
        "Give a text, a title, a label or a key to clear.",
      );
  }
  const edited = await changeInPlace(changes);
  for (const entry of new Map(inEditor.map((entry) => [entry.id, entry])).values())
    edited.push(await editByHand(session, entry));
  await noteUnmatched(session, [...new Set(edits.flatMap((given) => labelsIn(session, given).applies ?? []))]);
  return edited;
}

/** Makes the changes, all checked before any is written, in one commit a store. Returns each memory once. */
export async function changeInPlace(changes: readonly Change[], verb = "Edit"): Promise<Memory[]> {
  const plan = (snapshot: Snapshot): EditedFile[] => {
    const files = new Map<string, EditedFile>();
    for (const { entry, apply } of changes.filter(({ entry }) => entry.snapshot.location === snapshot.location))
      apply(cached(files, entry.id, () => new EditedFile(memoryNamed([snapshot], entry.id))));
    return [...files.values()];
  };
  const homes = [...new Map(changes.map(({ entry: { snapshot } }) => [snapshot.location, snapshot])).values()];
  for (const home of homes.slice(1)) planOf(plan(home), verb);
  const after: Snapshot[] = [];
  for (const { location } of homes)
    after.push((await write(location, ({ snapshot }) => planOf(plan(snapshot), verb))).snapshot);
  return [...new Set(changes.map(({ entry }) => entry.id))].map((id) => present(resolve(after, id)));
}

function planOf(edited: readonly EditedFile[], verb: string): WritePlan {
  const files = edited.flatMap((file) => file.files());
  return {
    files,
    message: subject(verb, edited.length > 1 ? `${files.length} memories` : masked(edited[0].record.title)),
  };
}

function memoryNamed(snapshots: readonly Snapshot[], reference: string): MemoryEntry {
  const entry = resolve(snapshots, reference);
  if (isMemory(entry)) return entry;
  throw new LerimError("not-a-memory", `${shortId(entry.id)} is a habit's reading.`, {
    hint: hint`Record a new one with ${suggest("habit", ["<name>", "<value>"])}.`,
  });
}

/** Null where nothing is to change. */
async function amendmentOf(session: Session, typed: EditOptions): Promise<Amendment | null> {
  const options = withoutPrivateFields(typed, session.environment.note);
  const { text, title } = options;
  const given = labelsIn(session, options);
  const draft = completeDraft({ ...given, body: text ?? "Unchanged.", title });
  const labels: Record<string, unknown> = {};
  for (const key of LABEL_KEYS) if ((options[key] ?? null) !== null) labels[key] = key in given ? draft[key] : null;
  const amendment: Amendment = { labels };
  if (typeof text === "string") amendment.body = draft.body;
  if (typeof title === "string") amendment.title = title.trim() ? draft.title : null;
  if (options.cite) amendment.cites = await cite(session, [options.cite].flat());
  for (const key of new Set([options.clear ?? []].flat().map(clearedKey))) {
    if (key in labels || key in amendment)
      throw usageError(`${key} is both given and cleared.`, "Do one or the other.");
    if (key === "title") amendment.title = null;
    else if (key === "cites") amendment.cites = [];
    else labels[key] = null;
  }
  return Object.keys(labels).length || Object.keys(amendment).length > 1 ? amendment : null;
}

function clearedKey(given: string): string {
  const name = `${given}`.trim().toLowerCase();
  if (name === "title") return name;
  if (name === "cite" || name === "cites") return "cites";
  const key = LABEL_KEYS.find((key) => [key, FIELDS[key].flag, FIELDS[key].alias].includes(name));
  if (key) return key;
  throw usageError(
    `"${given}" cannot be cleared.`,
    hint`${flag("clear")} takes title, cite, ${LABEL_KEYS.join(", ")}.`,
  );
}

/** The editor gets a copy, which is kept whenever what was typed in it cannot be stored. */
async function editByHand({ environment }: Session, entry: MemoryEntry): Promise<Memory> {
  const open = (await import("../../storage/host/editor.js")).userEditor(environment);
  const { text } = new EditedFile(entry);
  const copy = join(ensureFolder(entry.snapshot.location.root, "workspace"), `edit-${shortId(entry.id)}-${newId()}.md`);
  fs.writeFileSync(copy, text, { flag: "wx", mode: 0o600 });
  const apply = (file: EditedFile): void => {
    const typed = fs.readFileSync(copy);
    if (typed.toString() === text) return;
    if (file.text !== text) throw new LerimError("changed-meanwhile", `${shortId(entry.id)} was changed meanwhile.`);
    const given = { file: typed.toString() };
    const kept = withoutPrivateFields(given, environment.note);
    file.rewrite(kept === given ? typed : Buffer.from(kept.file));
  };
  try {
    open(copy);
    const [memory] = await changeInPlace([{ entry, apply }]);
    removeFile(copy);
    return memory;
  } catch (error) {
    if ((readText(copy) ?? "").trim() !== text.trim()) {
      const code = error instanceof LerimError ? error.code : "editor";
      throw new LerimError(code, messageOf(error), { hint: `What you typed is in ${copy}.`, cause: error });
    }
    removeFile(copy);
    throw error;
  }
}

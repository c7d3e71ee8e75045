import { LerimError, usageError } from "../../model/error.js";
import type { Amendment } from "../../model/format/amend.js";
import { slugOf } from "../../model/format/paths.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { type CompleteDraft, completeDraft } from "../../model/record/draft.js";
import { type GivenLabels, givenLabels } from "../../model/record/fields.js";
import { FOLDER_OF, shortId } from "../../model/record/names.js";
import type { Citation } from "../../model/record/records.js";
import { addedLabels, inheritedLabels, renewed } from "../../model/record/renewal.js";
import { withoutPrivateFields } from "../../model/text/private-text.js";
import { sentences, wordCount } from "../../model/text/sentences.js";
import { placesAround } from "../../storage/location/place.js";
import { byAge, type Entry, type MemoryEntry } from "../../storage/snapshot/entry.js";
import { newId } from "../../storage/write/naming.js";
import { NewFiles, subject } from "../core/new-files.js";
import { type Memory, present } from "../core/present.js";
import type { Session } from "../core/session.js";
import { type Turn, write } from "../core/write.js";
import type { WritePlan } from "../core/write-plan.js";
import { Rewrites } from "../rewrites/rewrites.js";
import type { Added } from "./added.js";
import { labelsIn, noteUnmatched, packageAround } from "./applies.js";
import { idsIn, liveMemory, stampAfter } from "./closing.js";
import { originalsAround } from "./duplicates.js";
import { settingOf } from "./setting.js";

const MOST_SENTENCES = 2;
const WORDS_PER_SENTENCE = 29;

export interface RememberOptions extends GivenLabels {
  /** The ids of memories that this one replaces, whatever the rewrite rule says. */
  supersedes?: string | string[];
  /** Code that this rests on: `path`, `path:line` or `path:from-to`. */
  cite?: string | string[];
  /** Notes each sentence that is over the advised length. */
  verbose?: boolean;
  /** Stores a text of more than two sentences too, as `add` would. */
  anyLength?: boolean;
}

export interface AddOptions extends Omit<RememberOptions, "verbose" | "anyLength"> {
  title: string;
  body: string;
  primitive?: "decision" | "learning";
}

/** Stores a claim of at most two sentences, as written. */
export function remember(session: Session, text: string, options: RememberOptions = {}): Promise<Added> {
  const draft = completeDraft({ ...labelsIn(session, options), body: text });
  const said = sentences(draft.body);
  if (said.length > MOST_SENTENCES && !options.anyLength) {
    throw new LerimError("size", `Refused (size): a claim is two sentences at most, and this has ${said.length}.`, {
      hint: hint`Remember each claim by itself, or keep the whole text with ${suggest("memory add", [], { title: "<title>", body: "<text>" })}.`,
    });
  }
  const longest = Math.max(...said.map(wordCount));
  if (options.verbose && longest > WORDS_PER_SENTENCE) {
    session.environment.note(
      `Kept a sentence of ${longest} words; the limit is ${WORDS_PER_SENTENCE}, so split it into two sentences.`,
    );
  }
  return store(session, draft, "Remember", withoutPrivateFields({ ...options, text }, session.environment.note));
}

/** Stores a memory of any length under a title. */
export function add(session: Session, options: AddOptions): Promise<Added> {
  const { title, body, primitive } = options;
  if (typeof title !== "string" || !title.trim())
    throw usageError("The title is empty.", hint`Give one with ${flag("title")}.`);
  const draft = completeDraft({ ...labelsIn(session, options), title, body, primitive });
  return store(session, draft, "Add", withoutPrivateFields(options, session.environment.note));
}

/** The same for citations of the same lines, whichever commit they were made at. */
function citedCode(cites: readonly Citation[]): string {
  return cites.map(({ path, fingerprint }) => `${path} ${fingerprint.split(".")[0]}`).join("\n");
}

interface Arrival extends WritePlan {
  id: string;
  duplicate: boolean;
  /** The labels that a duplicate changed in the known memory. */
  relabelled?: string[];
  closed: MemoryEntry[];
  doubtful: MemoryEntry[];
}

/** What a writer said, with all that can be worked out before the write's turn. */
interface Saying {
  said: CompleteDraft;
  given: GivenLabels;
  /** What lerim takes from where the writer stands. */
  implied: GivenLabels;
  onDefaultBranch: boolean;
  cited: Citation[];
  /** The ids that it is said to replace. */
  named: string[];
  verb: "Remember" | "Add";
}

async function store(
  session: Session,
  said: CompleteDraft,
  verb: Saying["verb"],
  options: RememberOptions,
): Promise<Added> {
  const named = await idsIn(session, session.target, [options.supersedes ?? []].flat());
  const home = said.applies ? null : packageAround(session);
  const { onDefaultBranch = false, ...setting } = await settingOf(session, said.kind);
  const implied = { ...setting, ...(home && { applies: [`${home}/**`] }) };
  const cited = options.cite ? await (await import("./cite.js")).cite(session, [options.cite].flat()) : [];
  const saying = { said, given: labelsIn(session, options), implied, onDefaultBranch, cited, named, verb };
  const { plan, queued, snapshot } = await write(session.target, (turn) => arrival(session, saying, turn));
  const now = ({ id }: { id: string }): Memory => present(snapshot.get(id) as Entry);
  const memory = now(plan);
  const { note } = session.environment;
  if (plan.relabelled?.length) note(`Updated ${plan.relabelled.join(", ")} of ${shortId(memory.id)} in place.`);
  if (home && !plan.duplicate && memory.applies?.includes(`${home}/**`)) {
    note(
      hint`This applies to ${home}, the package that it was written in. If it holds everywhere, say it again with ${flag("applies", "**")}.`,
    );
  }
  if (memory.place && !plan.duplicate)
    note(
      hint`Outside a project, this is served only in this folder and below. If it holds everywhere, say it again with ${flag("global")}.`,
    );
  await noteUnmatched(session, said.applies ?? []);
  return {
    status: plan.duplicate ? "duplicate" : queued ? "queued" : "added",
    memory,
    closed: plan.closed.map(now),
    mayReplace: plan.doubtful.map(now).filter(({ closed }) => !closed),
  };
}

async function arrival(session: Session, saying: Saying, { snapshot, locked, repository }: Turn): Promise<Arrival> {
  const { said, given, implied, cited, named, verb } = saying;
  const now = session.environment.now();
  const out = new NewFiles(snapshot);
  const places = implied.place ? placesAround(session.worktree) : null;
  const originals = originalsAround(snapshot, { ...implied, ...said }, places);
  const duplicates = originals.filter(({ live }) => live);
  // Saying a claim again with new citations renews it.
  const outdated = duplicates.filter(
    ({ id, record }) => !named.includes(id) && cited.length && citedCode(record.cites) !== citedCode(cited),
  );
  const replaced = [...new Set([...named, ...outdated.map(({ id }) => id)])];
  const original = duplicates.find(({ id }) => !replaced.includes(id));
  const explicit = replaced
    .filter((id) => !original || snapshot.timeline.closing(id)?.by !== original.id)
    .map((id) => liveMemory(snapshot, id));
  if (original) {
    for (const old of explicit) out.tombstone(old.id, stampAfter(now, [old]), { by: original.id });
    const labels = restatedLabels(original, saying);
    const relabelled = Object.keys(labels);
    if (relabelled.length)
      out.files.push(...new (await import("./edited-file.js")).EditedFile(original).amend({ labels }).files());
    const message = subject(explicit.length ? verb : "Edit", said.title);
    return { id: original.id, duplicate: true, relabelled, closed: explicit, doubtful: [], files: out.files, message };
  }

  const spoken = outdated.reduce((text, { record }) => renewed(record, text, given), said);
  const own = outdated.length ? givenLabels(spoken) : given;
  // A successor that is named holds where its predecessor did.
  const place = implied.place && (explicit.length ? explicit[0].record.place : implied.place);
  const heirOf = (entries: readonly MemoryEntry[]): CompleteDraft => {
    const inherited = inheritedLabels(entries.toSorted(byAge).map(({ record }) => record));
    const { title, body, primitive } = spoken;
    return completeDraft({ title, body, primitive, ...implied, place, ...inherited, ...own });
  };
  const judged = { ...heirOf(explicit), cites: cited };
  const rewrites = new Rewrites(snapshot).onArrival(judged).filter(({ older }) => !replaced.includes(older.id));
  // Without the lock, two writers could each close the same claim; the rule then runs when the queue is sent.
  const certain = rewrites.filter(({ verdict }) => verdict === "replaces").map(({ older }) => older);
  const closed = locked ? [...explicit, ...certain] : explicit;
  const draft = heirOf([...explicit, ...certain]);
  const citing = cited.length ? [] : [...explicit, ...certain].filter(({ record }) => record.cites.length);
  const cites = citing.length ? await (await import("./inherited-cites.js")).inheritedCites(session, citing) : cited;
  const related = rewrites.map(({ older }) => older);
  const id = newId();
  const name = `${slugOf(draft.title)}.md`;
  const bare =
    verb === "Add" && repository ? await out.placer.unusedPath(repository, FOLDER_OF[draft.primitive], name) : null;
  const created = stampAfter(now, [...explicit, ...related, ...originals]);
  out.memory(
    { ...draft, id, created, cites, source: draft.source ?? "cli", supersedes: closed.map((old) => old.id) },
    bare,
  );
  const doubtful = related.filter((older) => !closed.includes(older));
  const message = subject(verb, said.title);
  return { id, duplicate: false, closed, doubtful, files: out.files, message, unjudged: locked ? [] : [id] };
}

/** What saying a known claim again changes. On the default branch, or for everywhere, it is no longer confined. */
function restatedLabels(
  { record }: MemoryEntry,
  { said, implied, onDefaultBranch }: Saying,
): NonNullable<Amendment["labels"]> {
  return {
    ...addedLabels(record, said),
    ...(record.branch && onDefaultBranch && { branch: null }),
    ...(record.place && !implied.place && { place: null }),
  };
}

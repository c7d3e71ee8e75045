import { areApart, covers } from "../../model/cues/overlap.js";
import { LerimError, usageError } from "../../model/error.js";
import { slugOf } from "../../model/format/paths.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { type CompleteDraft, completeDraft } from "../../model/record/draft.js";
import type { GivenLabels } from "../../model/record/fields.js";
import { FOLDER_OF } from "../../model/record/names.js";
import type { Citation } from "../../model/record/records.js";
import { addsSituations, renewed } from "../../model/record/renewal.js";
import { sentences, wordCount } from "../../model/text/sentences.js";
import type { Entry, MemoryEntry } from "../../storage/snapshot/entry.js";
import { newId } from "../../storage/write/naming.js";
import { NewFiles, subject } from "../core/new-files.js";
import { type Memory, present } from "../core/present.js";
import type { Session } from "../core/session.js";
import { write } from "../core/write.js";
import type { WritePlan } from "../core/write-plan.js";
import { Rewrites } from "../rewrites/rewrites.js";
import type { Added } from "./added.js";
import { labelsIn, noteUnmatched, packageAround } from "./applies.js";
import { idsIn, liveMemory, stampAfter } from "./closing.js";
import { originalsOf } from "./duplicates.js";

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
  return store(session, draft, "Remember", options);
}

/** Stores a memory of any length under a title. */
export function add(session: Session, options: AddOptions): Promise<Added> {
  const { title, body, primitive } = options;
  if (typeof title !== "string" || !title.trim())
    throw usageError("The title is empty.", hint`Give one with ${flag("title")}.`);
  return store(session, completeDraft({ ...labelsIn(session, options), title, body, primitive }), "Add", options);
}

/** The same for citations of the same lines, whichever commit they were made at. */
function citedCode(cites: readonly Citation[]): string {
  return cites.map(({ path, fingerprint }) => `${path} ${fingerprint.split(".")[0]}`).join("\n");
}

interface Arrival extends WritePlan {
  id: string;
  duplicate: boolean;
  closed: MemoryEntry[];
  doubtful: MemoryEntry[];
}

async function store(
  session: Session,
  said: CompleteDraft,
  verb: "Remember" | "Add",
  options: RememberOptions,
): Promise<Added> {
  const named = await idsIn(session, session.target, [options.supersedes ?? []].flat());
  const home = said.applies ? null : packageAround(session);
  const applies = home ? [`${home}/**`] : said.applies;
  const isNear = ({ record }: MemoryEntry): boolean => !areApart(record.applies, applies);
  const cited = options.cite ? await (await import("./cite.js")).cite(session, [options.cite].flat()) : [];
  const { plan, queued, snapshot } = await write(
    session.target,
    async ({ snapshot, locked, repository }): Promise<Arrival> => {
      const now = session.environment.now();
      const out = new NewFiles(snapshot);
      const message = subject(verb, said.title);
      // Saying a claim again, with new citations, new situations or its own id to supersede, renews it.
      const duplicates = originalsOf(snapshot, said).filter((entry) => entry.live && isNear(entry));
      const outdated = duplicates.filter(
        ({ id, record }) =>
          !named.includes(id) &&
          ((cited.length && citedCode(record.cites) !== citedCode(cited)) || addsSituations(said, record)),
      );
      const draft = outdated.length
        ? outdated.reduce((text, { record }) => renewed(record, text), said)
        : { ...said, ...(applies && { applies }) };
      const cites = cited.length ? cited : (outdated.at(-1)?.record.cites ?? []);
      const replaced = [...named, ...outdated.map(({ id }) => id)];
      const original = duplicates.find(({ id }) => !replaced.includes(id));
      const toClose = [...new Set(replaced)].filter(
        (id) => !original || snapshot.timeline.closing(id)?.by !== original.id,
      );
      const explicit = toClose.map((id) => liveMemory(snapshot, id));
      if (original) {
        for (const old of explicit) out.tombstone(old.id, stampAfter(now, [old]), { by: original.id });
        return { id: original.id, duplicate: true, closed: explicit, doubtful: [], files: out.files, message };
      }

      const rewrites = new Rewrites(snapshot)
        .onArrival(draft)
        .filter(({ older }) => !replaced.includes(older.id) && isNear(older));
      // Without the lock, two writers could each close the same claim; the rule then runs when the queue is sent.
      const closed = [
        ...explicit,
        // A claim about a part of the project leaves a wider one true elsewhere.
        ...rewrites
          .filter(
            ({ older, verdict }) => locked && verdict === "replaces" && covers(draft.applies, older.record.applies),
          )
          .map(({ older }) => older),
      ];
      const related = rewrites.map(({ older }) => older);
      const id = newId();
      const name = `${slugOf(draft.title)}.md`;
      const bare =
        verb === "Add" && repository ? await out.placer.unusedPath(repository, FOLDER_OF[draft.primitive], name) : null;
      const created = stampAfter(now, [...explicit, ...related, ...originalsOf(snapshot, draft)]);
      out.memory(
        { ...draft, id, created, cites, source: draft.source ?? "cli", supersedes: closed.map((old) => old.id) },
        bare,
      );
      const doubtful = related.filter((older) => !closed.includes(older));
      return { id, duplicate: false, closed, doubtful, files: out.files, message, unjudged: locked ? [] : [id] };
    },
  );
  const now = ({ id }: { id: string }): Memory => present(snapshot.get(id) as Entry);
  const memory = now(plan);
  if (home && !plan.duplicate && memory.applies?.includes(`${home}/**`)) {
    session.environment.note(
      hint`This applies to ${home}, the package that it was written in. If it holds everywhere, say it again with ${flag("applies", "**")}.`,
    );
  }
  await noteUnmatched(session, said.applies ?? []);
  return {
    status: plan.duplicate ? "duplicate" : queued ? "queued" : "added",
    memory,
    closed: plan.closed.map(now),
    mayReplace: plan.doubtful.map(now).filter(({ closed }) => !closed),
  };
}

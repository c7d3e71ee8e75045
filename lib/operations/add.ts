import { type CompleteDraft, completeDraft } from "../model/draft.js";
import { LerimError, usageError } from "../model/error.js";
import { slugOf } from "../model/format/paths.js";
import { type Draft, FOLDER_OF } from "../model/records.js";
import { sentences, wordCount } from "../model/sentences.js";
import { newId } from "../storage/naming.js";
import type { Entry } from "../storage/snapshot.js";
import { originalsOf } from "./arrival.js";
import { NewFiles, subject } from "./new-files.js";
import { type Memory, present } from "./present.js";
import type { Session } from "./session.js";
import { write } from "./write.js";

const MOST_SENTENCES = 2;
const WORDS_PER_SENTENCE = 29;

export interface RememberOptions {
  kind?: string;
  tags?: string[];
  source?: string;
  /** Notes each sentence that is over the advised length. */
  verbose?: boolean;
}

export interface AddOptions extends Omit<RememberOptions, "verbose"> {
  title: string;
  body: string;
  primitive?: "decision" | "learning";
  confidence?: number;
}

export interface Added {
  /** `queued`: safe and searchable, and committed by a later command. */
  status: "added" | "duplicate" | "queued";
  /** For a duplicate, the memory that was there already. */
  memory: Memory;
  /** The memories that this one closed. */
  closed: Memory[];
  /** Live memories that this one may replace. */
  mayReplace: Memory[];
}

/** Stores a claim of at most two sentences, as written. */
export function remember(session: Session, text: string, options: RememberOptions = {}): Promise<Added> {
  const { kind, tags, source } = options;
  const draft = completeDraft({ body: text, kind, tags, source });
  const said = sentences(draft.body);
  if (said.length > MOST_SENTENCES) {
    throw new LerimError("size", `Refused (size): a claim is two sentences at most, and this has ${said.length}.`, {
      hint: "Remember each claim by itself, or keep the whole text with `lerim memory add --title <title> --body <text>`.",
    });
  }
  const longest = Math.max(...said.map(wordCount));
  if (options.verbose && longest > WORDS_PER_SENTENCE) {
    session.environment.note(
      `Kept a sentence of ${longest} words; the limit is ${WORDS_PER_SENTENCE}, so split it into two sentences.`,
    );
  }
  return store(session, draft, "Remember");
}

/** Stores a memory of any length under a title. */
export function add(
  session: Session,
  { title, body, primitive, kind, confidence, tags, source }: AddOptions,
): Promise<Added> {
  if (typeof title !== "string" || !title.trim()) throw usageError("The title is empty.", "Give one with --title.");
  const draft: Draft = { title, body, primitive, kind, confidence, tags, source };
  return store(session, completeDraft(draft), "Add");
}

async function store(session: Session, draft: CompleteDraft, verb: "Remember" | "Add"): Promise<Added> {
  const { plan, queued, snapshot } = await write(session.target, async ({ snapshot, locked, repository }) => {
    const original = originalsOf(snapshot, draft).find((entry) => entry.live);
    if (original) return { id: original.id, files: [], message: "" };
    const id = newId();
    const out = new NewFiles(snapshot);
    const bare =
      verb === "Add" && repository
        ? await out.placer.unusedPath(repository, FOLDER_OF[draft.primitive], `${slugOf(draft.title)}.md`)
        : null;
    out.memory({ ...draft, id, created: session.environment.now(), source: draft.source ?? "cli" }, bare);
    return { id, files: out.files, message: subject(verb, draft.title), unjudged: locked ? [] : [id] };
  });
  const status = plan.files.length === 0 ? "duplicate" : queued ? "queued" : "added";
  return { status, memory: present(snapshot.get(plan.id) as Entry), closed: [], mayReplace: [] };
}

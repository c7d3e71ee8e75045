import * as z from "zod";
import { FIELDS, LABEL_KEYS, type LabelKey } from "../../lib/model/record/fields.js";
import { SMALLEST_BRIEF_BYTES } from "../../lib/model/record/usefulness.js";
import { REASONS } from "../../lib/model/review.js";
import type { Edit } from "../../lib/operations/memories/edit.js";
import { CONTENT_BYTES } from "./bounds.js";
import { lenientObject } from "./lenient.js";
import { abridged, abridgedHit, lean, listed, page, written } from "./replies.js";
import type { Stores } from "./stores.js";

type Input = Record<string, z.ZodType>;

export interface Tool<Shape extends Input = Input> {
  description: string;
  /** The commands that a hint should name this tool for. */
  standsFor: string[];
  /** The arguments that those commands take by position, in order. */
  positionals?: string[];
  input: Shape;
  writes?: boolean;
  /** Text is given as it is; anything else as JSON. */
  run(stores: Stores, args: z.infer<z.ZodObject<Shape>>): Promise<string | object>;
}

function tool<Shape extends Input>(definition: Tool<Shape>): Tool {
  return definition as Tool;
}

const MOST_LISTED = 50;

const id = z.string().describe("A memory's id, or a unique prefix of it");
const asOf = z
  .string()
  .optional()
  .describe("What was true then: a date, an instant, a span ago such as 7d, or a git revision");
const scope = z
  .enum(["project", "global"])
  .optional()
  .describe("global for the user's personal preferences; default project");

const SCHEMA_OF = {
  text: z.string(),
  tags: z.array(z.string()),
  list: z.array(z.string()),
  globs: z.array(z.string()),
  switch: z.boolean(),
  fraction: z.number().min(0).max(1),
};

/** A model supplies what it is asked for, so these ask where the flags' descriptions only define. */
const ASKED: Partial<Record<LabelKey, string>> = {
  when: 'Always give this. Two to four short phrases naming the tasks during which this must come to mind, worded as someone would ask for that work, such as "add a field to the API". Favour words that the text does not have',
  applies:
    "Give this whenever the memory concerns particular files. Globs from the project's root for the files whose reading or editing should bring it up, as narrow as is true, such as src/api/** or *.proto; ** if it holds everywhere",
  commands: 'The starts of the shell commands that should bring this up when they are run, such as "terraform apply"',
  pinned: "true only for the rare rule that must be seen at the start of every conversation",
};

/** The arguments that set a memory's labels, apart from those left out. The server sets `source` itself. */
function labels(...leftOut: LabelKey[]): Record<never, z.ZodType> {
  const schemas = LABEL_KEYS.filter((key) => key !== "source" && !FIELDS[key].recorded && !leftOut.includes(key)).map(
    (key) => {
      const { type, describe, fallback } = FIELDS[key];
      const schema = SCHEMA_OF[type].optional();
      if (ASKED[key]) return [key, schema.describe(ASKED[key])];
      // Its description speaks of commas, and a tool takes a list.
      if (key === "tags") return [key, schema];
      return [
        key,
        schema.describe(fallback && !Array.isArray(fallback) ? `${describe}; default ${fallback}` : describe),
      ];
    },
  );
  return Object.fromEntries(schemas);
}

const links = {
  supersedes: z.array(z.string()).optional().describe("The ids of memories that this replaces"),
  cite: z
    .array(z.string())
    .optional()
    .describe("Code that this rests on, as path or path:from-to; the memory is marked stale when it changes"),
};

export const TOOLS: Record<string, Tool> = {
  lerim_search: tool({
    standsFor: ["search", "memory search", "about"],
    positionals: ["query"],
    description:
      "Search what this project and this user have recorded, by words, by path or both. Only what is true now is returned, unless asOf is given. lerim_show gives the whole text of a truncated hit.",
    input: {
      query: z.string().optional().describe("Words or a question"),
      path: z
        .string()
        .optional()
        .describe("A file or folder. Alone: all that is known about it. With a query: matches about it come first"),
      asOf,
      limit: z.number().int().min(1).max(100).default(10),
    },
    run: async (stores, { query = "", ...options }) =>
      listed("results", (await (await stores.forReading()).search(query, options)).map(abridgedHit)),
  }),
  lerim_show: tool({
    standsFor: ["show"],
    positionals: ["id"],
    description: "One memory in full, live or closed, with the paths that it cites and the situations that it is for.",
    input: {
      id,
      asOf,
      offset: z.number().int().min(0).optional().describe("For the rest of a long body: the last reply's nextOffset"),
    },
    run: async (stores, args) => page(await (await stores.forReading()).show(args.id, args), args.offset),
  }),
  lerim_remember: tool({
    standsFor: ["remember"],
    positionals: ["text"],
    description:
      "Record one durable claim in a sentence or two, and say when it matters with when and applies. A claim that it plainly rewrites is closed; if that one is still true, run `lerim restore ID` in a shell. If mayReplace lists any, settle them at once.",
    input: {
      text: z.string().describe("The claim, with its subject spelled out"),
      ...labels("confidence"),
      ...links,
      scope,
    },
    writes: true,
    run: async (stores, { text, scope, ...options }) =>
      written(await (await stores.forWriting(scope)).remember(text, { ...options, source: "mcp", anyLength: true })),
  }),
  lerim_add: tool({
    standsFor: ["memory add"],
    description:
      "Record something longer under a title: a decision with its reasons, or a procedure. Say when it matters with when and applies.",
    input: {
      title: z.string(),
      body: z.string(),
      primitive: z.enum(["decision", "learning"]).optional(),
      ...labels(),
      ...links,
      scope,
    },
    writes: true,
    run: async (stores, { scope, ...options }) =>
      written(await (await stores.forWriting(scope)).add({ ...options, source: "mcp" })),
  }),
  lerim_forget: tool({
    standsFor: ["forget"],
    positionals: ["id"],
    description:
      "Retract a memory that was shown to be wrong. It stays in the history. When there is a new truth, use lerim_remember with supersedes instead.",
    input: { id, why: z.string().describe("The evidence: a test, an incident, a commit or a memory's id") },
    writes: true,
    run: async (stores, args) => abridged(await (await stores.forReading()).forget(args.id, args)),
  }),
  lerim_supersede: tool({
    standsFor: ["supersede"],
    positionals: ["old", "new"],
    description: "Close one memory in favour of another that is already recorded.",
    input: { old: id, new: id, why: z.string().optional().describe("The evidence") },
    writes: true,
    run: async (stores, args) => abridged(await (await stores.forReading()).supersede(args.old, args.new, args)),
  }),
  lerim_keep: tool({
    standsFor: ["keep"],
    positionals: ["ids"],
    description:
      "Say that memories are still true. Give both ids of a pair to end the doubt between them for good, or the id of a stale memory that you have checked against the code.",
    input: { ids: z.array(id).min(1).max(MOST_LISTED) },
    writes: true,
    async run(stores, { ids }) {
      const { pairs, renewed } = await (await stores.forReading()).keep(ids);
      return { pairs, renewed: renewed.map((memory) => memory.id) };
    },
  }),
  lerim_edit: tool({
    standsFor: ["edit"],
    description:
      "Mend typos or change labels in place, for many memories in one call. What you give replaces what was there. When the truth itself has changed, use lerim_remember with supersedes instead.",
    input: {
      edits: z
        .array(
          lenientObject({
            id,
            text: z.string().optional(),
            title: z.string().optional(),
            ...labels("confidence"),
            cite: links.cite,
            clear: z.array(z.string()).optional().describe("Keys to empty, such as applies or cite"),
          }),
        )
        .min(1)
        .max(MOST_LISTED),
    },
    writes: true,
    run: async (stores, { edits }) =>
      listed("edited", (await (await stores.forReading()).editEach(edits as unknown as Edit[])).map(abridged)),
  }),
  lerim_review: tool({
    standsFor: ["review"],
    description:
      "The next batch of what needs a decision: contested, in doubt, near duplicates, stale, or without cues. Settle items with lerim_keep, lerim_supersede, lerim_edit or lerim_forget.",
    input: {
      limit: z.number().int().min(1).max(MOST_LISTED).default(10),
      skip: z.number().int().min(0).default(0).describe("How many items at the front to pass over"),
      reason: z.enum(REASONS).optional(),
      scope,
    },
    async run(stores, { limit, skip, reason, scope }) {
      const { items, counts } = await (await stores.forReading(scope)).review({ limit: skip + limit, reason });
      const batch = items.slice(skip).map((item) => ({ reason: item.reason, memories: item.memories.map(abridged) }));
      return { ...listed("items", batch), counts };
    },
  }),
  lerim_history: tool({
    standsFor: ["history"],
    positionals: ["id"],
    description: "A memory with everything that it replaced or was replaced by: each window, reason and author.",
    input: { id },
    run: async (stores, args) =>
      listed("chain", (await (await stores.forReading()).history(args.id)).map(lean), "last"),
  }),
  lerim_habit: tool({
    standsFor: ["habit"],
    positionals: ["name", "value"],
    description:
      "A number that is measured again and again. With name and value, records a reading. With name alone, gives its series. With neither, lists all habits.",
    input: {
      name: z.string().optional(),
      value: z.union([z.number(), z.string()]).optional(),
      unit: z.string().optional(),
      every: z.string().optional().describe("How often a reading is due, such as 7d"),
      source: z.string().optional(),
      at: z.string().optional().describe("When the value was measured, if not now"),
      scope,
      asOf,
    },
    writes: true,
    run: async (stores, { scope, ...request }) => {
      const store = await (request.value === undefined ? stores.forReading(scope) : stores.forWriting(scope));
      const result = await store.habit(request);
      if (!Array.isArray(result)) return result;
      const found = result.filter((item) => !scope || item.scope === scope);
      return request.name === undefined ? listed("habits", found) : listed("readings", found, "last");
    },
  }),
  lerim_context_brief: tool({
    standsFor: ["memory list", "context-brief show"],
    description:
      "The durable view: preferences, decisions, pitfalls, procedures, habits and contested claims, the most useful first.",
    input: { budget: z.number().int().min(SMALLEST_BRIEF_BYTES).optional().describe("The most bytes to return") },
    run: async (stores, { budget }) =>
      (await (await stores.forReading()).currentBrief({ budget: budget && Math.min(budget, CONTENT_BYTES) })) ||
      "No memories yet.",
  }),
  lerim_working_memory: tool({
    standsFor: ["working-memory show"],
    description:
      "What was recorded, changed or retracted in the last two hours, with the branch and its latest commits. It is not a task list.",
    input: {},
    run: async (stores) => (await stores.forReading()).currentWorkingMemory(),
  }),
};

import * as z from "zod";
import { FIELDS, LABEL_KEYS, type LabelKey } from "../../lib/model/record/fields.js";
import { SMALLEST_BRIEF_BYTES } from "../../lib/model/record/usefulness.js";
import { CONTENT_BYTES } from "./bounds.js";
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
      "Record one durable claim in a sentence or two, and say when it matters with when and applies. A claim that it plainly rewrites is closed; if that one is still true, run `lerim restore ID` in a shell. If mayReplace lists one that is no longer true, repeat the call with supersedes.",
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

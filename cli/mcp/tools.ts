import * as z from "zod";
import { FIELDS, LABEL_KEYS, type LabelKey } from "../../lib/model/record/fields.js";
import { SMALLEST_BRIEF_BYTES } from "../../lib/model/record/usefulness.js";
import { abridged, abridgedHit, lean, listed, written } from "./replies.js";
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

/** The arguments that set a memory's labels, apart from those left out. The server sets `source` itself. */
function labels(...leftOut: LabelKey[]): Record<never, z.ZodType> {
  const schemas = LABEL_KEYS.filter((key) => key !== "source" && !leftOut.includes(key)).map((key) => {
    const { type, describe, fallback } = FIELDS[key];
    const schema = SCHEMA_OF[type].optional();
    // Its description speaks of commas, and a tool takes a list.
    if (key === "tags") return [key, schema];
    return [key, schema.describe(fallback && !Array.isArray(fallback) ? `${describe}; default ${fallback}` : describe)];
  });
  return Object.fromEntries(schemas);
}

const links = {
  supersedes: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe("The id, or ids, of memories that this replaces"),
  cite: z
    .array(z.string())
    .optional()
    .describe("Code that this rests on, as path or path:from-to; the memory is marked stale when it changes"),
};

export const TOOLS: Record<string, Tool> = {
  lerim_search: tool({
    standsFor: ["search", "memory search"],
    positionals: ["query"],
    description:
      "Search what this project and this user have recorded. Only what is true now is returned, unless asOf is given. lerim_history gives the whole text of a truncated hit.",
    input: {
      query: z.string().describe("Words or a question"),
      asOf,
      limit: z.number().int().min(1).max(100).default(10),
    },
    run: async (stores, { query, ...options }) =>
      listed("results", (await (await stores.forReading()).search(query, options)).map(abridgedHit)),
  }),
  lerim_remember: tool({
    standsFor: ["remember"],
    positionals: ["text"],
    description:
      "Record one durable claim of at most two sentences. A claim that it plainly rewrites is closed; if that one is still true, run `lerim restore ID` in a shell. If mayReplace lists one that is no longer true, repeat the call with supersedes.",
    input: {
      text: z.string().describe("The claim, with its subject spelled out"),
      ...labels("confidence"),
      ...links,
      scope,
    },
    writes: true,
    run: async (stores, { text, scope, ...options }) =>
      written(await (await stores.forWriting(scope)).remember(text, { ...options, source: "mcp" })),
  }),
  lerim_add: tool({
    standsFor: ["memory add"],
    description: "Record something longer under a title: a decision with its reasons, or a procedure.",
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
    standsFor: ["history", "show"],
    positionals: ["id"],
    description:
      "A memory in full, with everything that it replaced or was replaced by: each window, reason and author.",
    input: { id },
    run: async (stores, args) => ({ chain: (await (await stores.forReading()).history(args.id)).map(lean) }),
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
    run: async (stores, options) => (await (await stores.forReading()).currentBrief(options)) || "No memories yet.",
  }),
  lerim_working_memory: tool({
    standsFor: ["working-memory show"],
    description:
      "What was recorded, changed or retracted in the last two hours, with the branch and its latest commits. It is not a task list.",
    input: {},
    run: async (stores) => (await stores.forReading()).currentWorkingMemory(),
  }),
};

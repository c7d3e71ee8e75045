import { relative } from "node:path";
import { DEFAULT_LIST_LIMIT, DEFAULT_SEARCH_LIMIT } from "../../lib/model/defaults.js";
import { hint, suggest } from "../../lib/model/hint.js";
import { LABEL_KEYS } from "../../lib/model/record/fields.js";
import { shortId } from "../../lib/model/record/names.js";
import type { Added } from "../../lib/operations/memories/added.js";
import type { Hit } from "../../lib/operations/memories/hits.js";
import type { CuedHit } from "../../lib/operations/memories/whole-hits.js";
import { type StoreChoice, shellCommand, shellHint } from "../output/hints.js";
import {
  citedLines,
  fields,
  gist,
  id,
  marks,
  mayReplaceLines,
  memoryLine,
  orNothing,
  situations,
} from "../output/render.js";
import { paint } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";
import { AS_OF, FILTERS, LINKS, labelArguments, labelFlags, limit, MEMORY_ID, textOrInput } from "../parse/flags.js";

const DOUBTS_NAMED = 5;

function addedLines({ status, memory, closed, mayReplace }: Added, headline: string, choice: StoreChoice): string[] {
  const more = mayReplace.length - DOUBTS_NAMED;
  return [
    status === "duplicate" ? `already known as ${memory.id}  ${gist(memory)}` : headline,
    ...closed.flatMap((old) => [
      `closes ${id(old)}  ${gist(old)}`,
      ...(old.body === memory.body
        ? []
        : [paint("dim", `    if that is still true: ${shellCommand(suggest("restore", [shortId(old.id)]), choice)}`)]),
    ]),
    ...mayReplace
      .slice(-DOUBTS_NAMED)
      .flatMap((old) => mayReplaceLines({ old, new: memory }, choice).filter((_, line) => line !== 1)),
    ...(more > 0 ? [shellHint(hint`and ${more} more; see ${suggest("review")}`, choice)] : []),
  ];
}

const remember = command({
  usage: "remember <text..>",
  summary: "Store a claim of at most two sentences, as written",
  positionals: { text: { describe: "The claim; - reads stdin" } },
  options: {
    ...labelFlags("confidence"),
    ...LINKS,
    verbose: { type: "boolean", describe: "Say when a sentence is over 29 words" },
  },
  examples: [
    'lerim remember "The API listens on port 8080." --tags api,config',
    'lerim remember "Run make gen after a schema change." --applies "*.proto" --when "add a field"',
    'lerim remember --global "I prefer small pull requests." --kind preference',
  ],
  run: (store, args) => store.remember(textOrInput(args.text), { ...args, ...labelArguments(args) }),
  render: (added, args) =>
    addedLines(added, `remembered ${added.memory.id} in the ${added.memory.scope} store  ${gist(added.memory)}`, args),
});

const add = command({
  usage: "memory add",
  summary: "Store a memory of any length under a title",
  options: {
    title: { type: "string", demandOption: true, describe: "A short title" },
    body: { type: "string", demandOption: true, describe: "The whole text; - reads stdin" },
    primitive: {
      type: "string",
      choices: ["decision", "learning"],
      default: "learning",
      describe: "A choice made, or an insight gained",
    },
    ...labelFlags(),
    ...LINKS,
  },
  examples: [
    'lerim memory add --title "Job queue" --body "Jobs live in Postgres, to share its transactions." --primitive decision',
  ],
  run: (store, args) => store.add({ ...args, body: textOrInput(args.body), ...labelArguments(args) }),
  render: (added, args) => addedLines(added, `Added memory: ${added.memory.name} -> ${added.memory.path}`, args),
});

const SEARCH = {
  positionals: { query: { describe: "Words, a question, or an id" } },
  options: {
    ...limit(DEFAULT_SEARCH_LIMIT),
    ...FILTERS,
    path: {
      type: "string",
      array: true,
      describe: "A file or folder: memories about it first, and none that apply only elsewhere. Needs no query",
    },
    explain: { type: "boolean", describe: "Show why each hit ranks where it does" },
  },
} as const;

function explained({ score, explanation, cue }: CuedHit): string[] {
  if (cue) return [paint("dim", `    ${cue}`)];
  if (!explanation) return [];
  const parts = Object.entries(explanation.parts).map(([name, value]) => `${name} ${value.toFixed(2)}`);
  const matches = explanation.matches.map(
    ({ word, term, kind, score }) => `${word} (${kind} ${term}) ${score.toFixed(2)}`,
  );
  return [`score ${score.toFixed(2)} = ${parts.join(" + ")}`, matches.join(", ")].map((line) =>
    paint("dim", `    ${line}`),
  );
}

function hitLines(hits: readonly CuedHit[], now: number): string[] {
  return hits.flatMap((hit) => [
    memoryLine(hit, now, hit.match.text === hit.title ? hit.body : hit.match.text) + situations(hit),
    ...explained(hit),
  ]);
}

const search = command({
  usage: "search [query..]",
  summary: "Find what is true now, one line a hit",
  ...SEARCH,
  examples: [
    "lerim search which port does the api use",
    "lerim search retries --tag payments --limit 5",
    "lerim search retries --path src/api",
  ],
  run: (store, args) => store.search(args.query ?? "", args),
  render: (hits, _args, store) => orNothing(hitLines(hits, store.now()), "No memory matches."),
});

const about = command({
  usage: "about <path...>",
  summary: "What is known about these files, narrowest first",
  positionals: { path: { describe: "Files or folders, from here or from the project's root. They need not exist" } },
  options: {
    ...limit(DEFAULT_SEARCH_LIMIT),
    ...FILTERS,
    explain: { type: "boolean", describe: "Show which cue of each memory matched" },
  },
  examples: ["lerim about src/api/users.ts", "lerim about src/api docs --explain"],
  run: (store, args) => store.about(args.path, args),
  render: (hits, _args, store) => orNothing(hitLines(hits, store.now()), "No memory is about that."),
});

const memorySearch = command({
  usage: "memory search [query..]",
  summary: "The same search, shown as paths and lines",
  ...SEARCH,
  examples: ["lerim memory search 'job queue' --limit 5"],
  run: (store, args) => store.search(args.query ?? "", args),
  render: (hits) => {
    const place = (hit: Hit): string => (hit.scope === "project" ? relative(process.cwd(), hit.path) : hit.path);
    const block = (hit: Hit): string[] => [
      paint("bold", place(hit)),
      `${hit.match.line}:${hit.match.text}${marks(hit)}`,
      ...explained(hit),
    ];
    return orNothing(hits.flatMap((hit) => ["", ...block(hit)]).slice(1), "No memory matches.");
  },
});

const list = command({
  usage: "memory list",
  summary: "List the files of live memories, newest first",
  options: {
    ...limit(DEFAULT_LIST_LIMIT),
    ...FILTERS,
    since: { type: "string", describe: "Only those written then or later: a date, or a span ago (7d)" },
    before: { type: "string", describe: "Only those written earlier: a date, or a span ago (6mo)" },
    source: { type: "string", describe: "Only those whose source starts with this, such as import, mcp or sync" },
    titles: { type: "boolean", describe: "Show ids, ages and titles in place of paths" },
  },
  examples: [
    "lerim memory list --primitive decision --limit 10",
    "lerim memory list --source import --before 6mo --titles",
  ],
  run: (store, args) => store.list(args),
  render: (memories, { titles }, store) =>
    orNothing(
      memories.map((memory) =>
        titles
          ? memoryLine({ ...memory, body: memory.title }, store.now())
          : memory.path + (memory.closed ? marks(memory) : ""),
      ),
      "No memories.",
    ),
});

/** The labels that `show` has no special place for. */
const LISTED_LABELS = LABEL_KEYS.filter((key) => !["kind", "confidence", "source"].includes(key));

const show = command({
  usage: "show <id>",
  summary: "Print one memory, live or closed",
  positionals: { id: MEMORY_ID },
  options: AS_OF,
  examples: ["lerim show 3f9c"],
  run: (store, args) => store.show(args.id, args),
  render: (memory) => [
    paint("bold", memory.title) + marks(memory),
    ...fields({
      id: memory.id,
      kind: `${memory.primitive}, ${memory.kind}, confidence ${memory.confidence}`,
      ...Object.fromEntries(LISTED_LABELS.map((key) => [key, [memory[key]].flat().join(", ")])),
      created: memory.created,
      source: memory.source,
      supersedes: memory.supersedes.join(", "),
      restores: memory.restores,
      cites: citedLines(memory).join("; "),
      closed:
        memory.closed &&
        [memory.closed.at, memory.closed.by && `by ${id({ id: memory.closed.by })}`, memory.closed.why]
          .filter(Boolean)
          .join("  "),
      path: memory.path,
    }),
    "",
    memory.body,
  ],
});

const reset = command({
  usage: "memory reset",
  summary: "Delete every memory and its history",
  options: {
    yes: { type: "boolean", describe: "Confirm. Without it, lerim says what would go" },
    scope: {
      type: "string",
      choices: ["project", "global", "both"],
      describe: "Which stores. Default: both, and the personal one is set aside",
    },
  },
  examples: ["lerim memory reset --scope project --yes"],
  run: (store, args) => store.reset(args),
  render: (stores) => [
    "Memory reset completed:",
    ...stores.map(({ path, removed }) => `- ${path}: removed=${removed}`),
  ],
});

export const commands: Command[] = [remember, search, about, show, add, list, memorySearch, reset];

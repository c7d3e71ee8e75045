import { hint, suggest } from "../../lib/model/hint.js";
import { shortId } from "../../lib/model/record/names.js";
import { typedTags } from "../../lib/model/record/tags.js";
import type { Memory } from "../../lib/operations/core/present.js";
import type { Chapter, Step } from "../../lib/operations/memories/history.js";
import type { Pair } from "../../lib/operations/rewrites/pairs.js";
import { shellHint } from "../output/hints.js";
import { citedLines, gist, id, marks, mayReplaceLines, orNothing, situations } from "../output/render.js";
import { note, paint } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";
import { LINKS, labelArguments, labelFlags, MEMORY_ID, textOrInput } from "../parse/flags.js";

const edit = command({
  usage: "edit <id...>",
  summary: "Mend a typo or change labels; with no flag, in $EDITOR",
  positionals: { id: MEMORY_ID },
  options: {
    text: { type: "string", describe: "The whole text; - reads stdin" },
    title: { type: "string", describe: "The title" },
    ...labelFlags(),
    cite: LINKS.cite,
    clear: { type: "string", array: true, describe: "A key to empty, such as tags, when, cite or pin" },
  },
  examples: [
    'lerim edit 3f9c --text "The API listens on port 8080."',
    "lerim edit 3f9c 51ee --applies 'src/api/**' --clear pin",
  ],
  run: (store, args) => {
    const { title, cite } = args;
    const text = args.text === undefined ? undefined : textOrInput(args.text);
    const changes = { ...labelArguments(args), text, title, cite, clear: args.clear?.flatMap(typedTags) };
    return store.edit(args.id, { ...changes, editor: Object.values(changes).every((value) => value === undefined) });
  },
  render: (memories) => memories.map((memory) => `edited ${id(memory)}  ${gist(memory)}${situations(memory)}`),
});

const keep = command({
  usage: "keep <id...>",
  summary: "Say that a pair in doubt, or a stale claim, is still true",
  positionals: { id: MEMORY_ID },
  examples: ["lerim keep 3f9c 51ee", "lerim keep 3f9c"],
  run: (store, args) => store.keep(args.id),
  render: ({ pairs, renewed }) =>
    orNothing(
      [
        ...pairs.map((pair) => `kept ${pair.map(shortId).join(" and ")}: both are true`),
        ...renewed.map((memory) => `renewed ${id(memory)}  ${gist(memory)}`),
      ],
      "Nothing was in doubt or stale.",
    ),
});

const forget = command({
  usage: "forget <id...>",
  summary: "Retract memories or readings, and record why",
  positionals: { id: MEMORY_ID },
  options: { why: { type: "string", demandOption: true, describe: "The evidence: any text, or a memory's id" } },
  examples: ["lerim forget 3f9c --why incident-42"],
  run: (store, args): Promise<Memory | Memory[]> =>
    args.id.length > 1 ? store.forgetAll(args.id, args) : store.forget(args.id[0], args),
  render: (forgotten) =>
    [forgotten].flat().map((memory) => `forgot ${id(memory)} in the ${memory.scope} store  ${gist(memory)}`),
});

const supersede = command({
  usage: "supersede <old> <new>",
  summary: "Close a memory in favour of another",
  positionals: { old: { describe: "The memory that stops being true" }, new: { describe: "The one that replaces it" } },
  options: { why: { type: "string", describe: "The evidence" } },
  examples: ["lerim supersede 3f9c 51ee"],
  run: (store, args) => store.supersede(args.old, args.new, args),
  render: (old) => `closed ${id(old)} for ${shortId(old.closed?.by ?? "")} in the ${old.scope} store  ${gist(old)}`,
});

const restore = command({
  usage: "restore <id>",
  summary: "Bring a closed memory's text back as a new memory",
  positionals: { id: MEMORY_ID },
  examples: ["lerim restore 3f9c"],
  run: (store, args) => store.restore(args.id),
  render: ({ status, memory }) =>
    `${status === "duplicate" ? "already live" : "restored"} as ${memory.id} in the ${memory.scope} store  ${gist(memory)}`,
});

function closingLines(pair: Pair): string[] {
  return [`closes ${id(pair.old)}  ${gist(pair.old)}`, `    for ${id(pair.new)}  ${gist(pair.new)}`];
}

const consolidate = command({
  usage: "consolidate",
  summary: "Find claims that a later one replaced",
  options: { apply: { type: "boolean", describe: "Close them, in one commit" } },
  examples: ["lerim consolidate", "lerim consolidate --apply"],
  run: (store, args) => store.consolidate(args),
  render: ({ applied, live, closes, mayReplace }, args) => {
    const offer = hint`; ${suggest("consolidate", [], { apply: true })} closes them`;
    const outcome = applied ? "closed" : `would close${closes.length ? shellHint(offer, args) : ""}`;
    const apart = mayReplace.length ? [...mayReplace.flatMap((pair) => mayReplaceLines(pair, args)), ""] : [];
    return [...apart, ...closes.flatMap(closingLines), `${closes.length} of ${live} live memories ${outcome}`];
  },
});

function stepLines({ event, at, commit, author, body, by, why }: Step): string[] {
  const what = [event, by && `by ${shortId(by)}`, why && `(${why})`].filter(Boolean).join(" ");
  const who = paint("dim", commit ? `commit ${commit.slice(0, 8)}, ${author}` : "not committed");
  return [`  ${at}  ${what}  ${who}`, ...(body ? [`      ${gist({ title: body, body })}`] : [])];
}

function chapterLines(chapter: Chapter): string[] {
  const window = `true from ${chapter.created} ${chapter.closed ? `to ${chapter.closed.at}` : "until now"}`;
  const restores = chapter.restores ? `; restores ${shortId(chapter.restores)}` : "";
  return [
    `${id(chapter)}  ${gist(chapter)}${marks(chapter)}`,
    paint("dim", `  ${window}${restores}`),
    ...chapter.steps.flatMap(stepLines),
  ];
}

const history = command({
  usage: "history <id>",
  summary: "Show a claim's chain: each window, reason, edit and author",
  positionals: { id: MEMORY_ID },
  examples: ["lerim history 3f9c"],
  run: (store, args) => store.history(args.id),
  render: (chain) => chain.flatMap((chapter) => ["", ...chapterLines(chapter)]).slice(1),
});

const stale = command({
  usage: "stale",
  summary: "List memories whose cited code has changed or gone",
  examples: ["lerim stale"],
  run: (store) => store.stale(),
  render: (memories) => {
    if (memories.length) note("If one still holds, remember it again with --cite. If not, supersede or forget it.");
    return orNothing(
      memories.flatMap((memory) => [
        `${id(memory)}  ${gist(memory)}`,
        ...citedLines(memory).map((line) => `    ${line}`),
      ]),
      "Nothing is stale.",
    );
  },
});

export const commands: Command[] = [edit, keep, forget, supersede, restore, consolidate, history, stale];

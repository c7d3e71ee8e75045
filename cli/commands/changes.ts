import { DEFAULT_REVIEW_LIMIT } from "../../lib/model/defaults.js";
import { usageError } from "../../lib/model/error.js";
import { hint, suggest } from "../../lib/model/hint.js";
import { shortId } from "../../lib/model/record/names.js";
import { staleReasons } from "../../lib/model/record/stale-reasons.js";
import { typedTags } from "../../lib/model/record/tags.js";
import { REASONS } from "../../lib/model/review.js";
import { counted } from "../../lib/model/text/plain-text.js";
import type { Memory } from "../../lib/operations/core/present.js";
import type { Chapter, Step } from "../../lib/operations/memories/history.js";
import type { Pair } from "../../lib/operations/rewrites/pairs.js";
import { shellHint } from "../output/hints.js";
import { citedLines, gist, id, marks, mayReplaceLines, orNothing, situations } from "../output/render.js";
import { reviewLines } from "../output/review-text.js";
import { isTerminal, note, paint, progress } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";
import { LINKS, labelArguments, labelFlags, limit, MEMORY_ID, textOrInput } from "../parse/flags.js";

const review = command({
  usage: "review",
  summary: "What needs a decision; on a terminal, one key settles each",
  options: {
    ...limit(DEFAULT_REVIEW_LIMIT),
    reason: { type: "string", choices: REASONS, describe: "Only these" },
    list: { type: "boolean", describe: "Print the list, even on a terminal" },
  },
  examples: ["lerim review", "lerim review --reason stale --list"],
  async run(store, args) {
    const found = await store.review(args);
    if (args.json || args.list || !isTerminal(0) || !isTerminal(1)) return found;
    return void (await (await import("../review-walk.js")).walk(store, found, args));
  },
  render: (found, args) => (found ? reviewLines(found, args) : []),
});

const cue = command({
  usage: "cue",
  summary: "Have your model fill in the cues that memories lack",
  options: {
    limit: { type: "number", describe: "The most memories to ask about, the newest first" },
    "dry-run": { type: "boolean", describe: "Count them, and call no model" },
  },
  examples: ["lerim cue --limit 40"],
  run: (store, args) => store.cue({ ...args, onProgress: progress }),
  render: ({ cued, dropped, error, remaining }) => [
    ...cued.map((memory) => `cued ${id(memory)}  ${gist(memory)}${situations(memory)}`),
    ...dropped.map((item) => `dropped from ${id(item)}: ${item.reason}`),
    ...(error ? [`Stopped early. ${error}`] : []),
    `Gave cues to ${counted(cued.length, "memory", "memories")}; ${remaining} still without.`,
  ],
  failed: ({ error }) => error !== null,
});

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
  run(store, args): Promise<Memory | Memory[]> {
    // The rest of an unquoted reason must not be taken for the names of more memories.
    const stray = args.id.slice(1).find((word) => !/^[0-9a-f]{4,12}$|\w[-_./]\w/i.test(word));
    if (stray) throw usageError(`Unexpected word: ${stray}. Text with spaces needs quotes.`);
    return args.id.length > 1 ? store.forgetAll(args.id, args) : store.forget(args.id[0], args);
  },
  render: (forgotten, args) => {
    const memories = [forgotten].flat();
    const erase = suggest(
      "purge",
      memories.map((memory) => shortId(memory.id)),
    );
    note(shellHint(hint`History keeps the text; ${erase} does not.`, args));
    return memories.map((memory) => `forgot ${id(memory)} in the ${memory.scope} store  ${gist(memory)}`);
  },
});

const purge = command({
  usage: "purge <id...>",
  summary: "Erase memories or readings for good, history included",
  positionals: { id: { describe: "An id or its start, or the path of a file in the store" } },
  options: { yes: { type: "boolean", describe: "Do it; without this, list what would be erased" } },
  examples: ["lerim purge 3f9c", "lerim purge 3f9c --yes"],
  run: (store, args) => store.purge(args.id, { yes: args.yes, onProgress: progress }),
  render: (stores) =>
    stores.flatMap(({ scope, records, files, commits, mentions, unreached }) => [
      ...records.map(
        (record) =>
          `purged ${id(record)} in the ${scope} store${record.copy ? `: a ${record.type} that repeated it` : ""}`,
      ),
      `Changed ${counted(files, "file")} and rewrote ${counted(commits, "commit")}.`,
      ...mentions.map((path) => `${path} repeats some of the text. Purge it too to erase that.`),
      ...unreached,
    ]),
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
  const who = paint(
    "dim",
    commit ? `commit ${commit.slice(0, 8)}, ${author}` : event === "expired" ? "by its own date" : "not committed",
  );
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
  summary: "List memories whose code has changed or gone",
  examples: ["lerim stale"],
  run: (store) => store.stale(),
  render: (memories, args) => {
    if (memories.length)
      note(
        shellHint(
          hint`If one still holds, ${suggest("keep", ["<id>"])} or edit it. If not, supersede or forget it.`,
          args,
        ),
      );
    return orNothing(
      memories.flatMap((memory) => [
        `${id(memory)}  ${gist(memory)}`,
        ...[...citedLines(memory), ...staleReasons({ missing: memory.missing }).map(({ text }) => text)].map(
          (line) => `    ${line}`,
        ),
      ]),
      "Nothing is stale.",
    );
  },
});

export const commands: Command[] = [
  review,
  edit,
  keep,
  cue,
  forget,
  purge,
  supersede,
  restore,
  consolidate,
  history,
  stale,
];

import { hint, suggest } from "../../lib/model/hint.js";
import { shortId } from "../../lib/model/record/names.js";
import type { Chapter, Step } from "../../lib/operations/memories/history.js";
import type { Pair } from "../../lib/operations/rewrites/pairs.js";
import { shellHint } from "../output/hints.js";
import { citedLines, gist, id, marks, mayReplaceLines, orNothing } from "../output/render.js";
import { note, paint } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";
import { MEMORY_ID } from "../parse/flags.js";

const forget = command({
  usage: "forget <id>",
  summary: "Retract a memory or a reading, and record why",
  positionals: { id: MEMORY_ID },
  options: { why: { type: "string", demandOption: true, describe: "The evidence: any text, or a memory's id" } },
  examples: ["lerim forget 3f9c --why incident-42"],
  run: (store, args) => store.forget(args.id, args),
  render: (memory) => `forgot ${id(memory)} in the ${memory.scope} store  ${gist(memory)}`,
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

export const commands: Command[] = [forget, supersede, restore, consolidate, history, stale];

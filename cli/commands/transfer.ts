import { DEFAULT_ASK_LIMIT } from "../../lib/model/defaults.js";
import { FORMATS } from "../../lib/model/importers/source.js";
import { counted, oneLine } from "../../lib/model/text/plain-text.js";
import type { Imported } from "../../lib/operations/intake/import.js";
import type { Synced } from "../../lib/operations/intake/sync.js";
import { abridged, id, marks } from "../output/render.js";
import { paint, progress } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";
import { AS_OF, limit } from "../parse/flags.js";
import { exportCommand } from "./export.js";

const DRY_RUN = { "dry-run": { type: "boolean", describe: "Say what would happen, and write nothing" } } as const;

function importLines({ status, formats, memories, skipped, ...counts }: Imported, scope: string): string[] {
  const personal = scope === "global" ? 0 : memories.filter((memory) => memory.scope === "global").length;
  const details = [
    personal && `${personal} personal, into the global store`,
    counts.updated && `${counts.updated} changed at the source`,
    counts.closed && `${counts.closed} closed, as the source says`,
    counts.duplicates && `${counts.duplicates} known already`,
    counts.forgotten && `${counts.forgotten} closed or purged here earlier, and not brought back`,
    skipped.length && `${skipped.length} skipped`,
  ].filter(Boolean);
  const listed = memories.map(
    ({ outcome, title, closed, scope }) =>
      `${outcome.padEnd(7)}  ${oneLine(title, 100)}${closed ? " [closed]" : ""}${scope === "global" ? " [global]" : ""}`,
  );
  const what = `${counted(memories.length, "memory", "memories")}${formats.length ? ` (${formats.join(", ")})` : ""}`;
  return [
    ...(status === "dry-run" ? listed : []),
    ...abridged(skipped.map(({ path, line, reason }) => `skipped  ${path}${line ? `:${line}` : ""}: ${reason}`)),
    `${status === "dry-run" ? "Would import" : "Imported"} ${what} into the ${scope} store${details.length ? `: ${details.join("; ")}` : ""}.`,
  ];
}

const importCommand = command({
  usage: "import <path...>",
  summary: "Import ADRs, agents' memory, rules, markdown or JSONL",
  positionals: { path: { describe: "Files and folders, or - for stdin" } },
  options: {
    from: { type: "string", choices: FORMATS, describe: "The format, in place of the guess" },
    share: { type: "boolean", describe: "Put personal files and agents' own memory in the project's store" },
    ...DRY_RUN,
  },
  examples: ["lerim import docs/adr --dry-run", "lerim import notes.jsonl"],
  run: (store, args) => store.import(args.path, { ...args, onProgress: progress }),
  render: (imported, _args, store) => importLines(imported, store.scope),
  // Nothing that could be read is a mistake, not an empty success.
  failed: ({ memories, duplicates, forgotten, closed, skipped }) =>
    skipped.length > 0 && memories.length + duplicates + forgotten + closed === 0,
});

function syncLines({ transcripts, remaining }: Synced, dryRun: boolean): string[] {
  const more = remaining ? ` ${remaining} more to go: run it again.` : "";
  if (dryRun)
    return [...transcripts.map(({ path }) => path), `Would read ${counted(transcripts.length, "transcript")}.${more}`];
  const added = transcripts.flatMap((transcript) => transcript.added);
  const failed = transcripts.filter(({ status }) => status === "failed");
  return [
    ...added.map(
      (memory) => `remembered ${id(memory)}  ${oneLine(memory.body)}${memory.scope === "global" ? " [global]" : ""}`,
    ),
    ...transcripts.flatMap(({ id, rejected }) => rejected.map((reason) => `dropped a claim from ${id}: ${reason}`)),
    ...failed.map(({ path, error }) => `failed, and will be tried again: ${path}: ${error}`),
    `Read ${counted(transcripts.length - failed.length, "transcript")} and added ${counted(added.length, "memory", "memories")}.${more}`,
  ];
}

const sync = command({
  usage: "sync",
  summary: "Extract memories from this project's agent transcripts",
  options: {
    "max-sessions": { type: "number", describe: "The most transcripts to read, the latest first; 20 with a model" },
    agent: { type: "string", choices: ["claude-code", "claude", "codex"], describe: "Only this agent's" },
    since: { type: "string", describe: "Only those written to since a span ago or a date" },
    ...DRY_RUN,
  },
  examples: ["lerim sync --max-sessions 5", "lerim sync --since 7d --dry-run"],
  run: (store, args) => store.sync({ ...args, onProgress: progress }),
  render: (synced, { dryRun }) => syncLines(synced, Boolean(dryRun)),
  failed: ({ transcripts }) => transcripts.some(({ status }) => status === "failed"),
});

const ask = command({
  usage: "ask <question..>",
  summary: "Answer a question from memory, with citations",
  positionals: { question: { describe: "The question" } },
  options: { ...limit(DEFAULT_ASK_LIMIT), ...AS_OF },
  examples: ["lerim ask why did we choose postgres"],
  run: (store, args) => store.ask(args.question, args),
  render: ({ answer, passages }) => {
    if (!passages.length) return "Memory has nothing on that.";
    const quoted = passages.flatMap((hit) => [
      "",
      `${id(hit)}  ${hit.created.slice(0, 10)}${hit.passage.startsWith(hit.title.replace(/…$/, "")) ? "" : `  ${paint("bold", hit.title)}`}${marks(hit)}`,
      ...hit.passage.split(/\n+/).map((line) => `    ${line}`.trimEnd()),
    ]);
    return answer ? [answer, ...quoted] : quoted.slice(1);
  },
});

export const commands: Command[] = [importCommand, exportCommand, sync, ask];

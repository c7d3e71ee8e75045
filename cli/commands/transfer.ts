import { counted } from "../../lib/model/plain-text.js";
import { type Command, command } from "../command.js";
import { FILTERS } from "../flags.js";
import { jsonText } from "../terminal.js";

const importCommand = command({
  usage: "import <path>",
  summary: "Add a memory for each line of a JSONL file, in one commit",
  positionals: { path: { describe: "The file" } },
  examples: ["lerim import notes.jsonl"],
  run: (store, { path }) => store.import(path),
  render: ({ added, duplicates, scope }) =>
    `Imported ${counted(added, "memory", "memories")} into the ${scope} store; skipped ${counted(duplicates, "duplicate")}.`,
});

const exportCommand = command({
  usage: "export",
  summary: "Print one store's live memories as JSONL",
  examples: ["lerim export > notes.jsonl"],
  options: FILTERS,
  run: (store, args) => store.export(args),
  render: (memories) => memories.map((memory) => jsonText(memory)),
});

export const commands: Command[] = [importCommand, exportCommand];

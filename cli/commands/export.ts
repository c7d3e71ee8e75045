import { jsonText } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";
import { FILTERS } from "../parse/flags.js";

export const exportCommand: Command = command({
  usage: "export",
  summary: "Print one store's live memories as JSONL",
  options: FILTERS,
  examples: ["lerim export > notes.jsonl"],
  run: (store, args) => store.export(args),
  render: (memories) => memories.map((memory) => jsonText(memory)),
});

import { usageError } from "../../lib/model/error.js";
import { counted } from "../../lib/model/text/plain-text.js";
import type { ExportedLine } from "../../lib/operations/export/lines.js";
import type { ExportedPages } from "../../lib/operations/export/pages.js";
import { abridged } from "../output/render.js";
import { jsonText } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";
import { FILTERS } from "../parse/flags.js";

function pageLines({ memories, text, written, removed }: ExportedPages): string | string[] {
  if (text !== null) return text.trimEnd();
  return [
    ...abridged(written.map((path) => `wrote    ${path}`)),
    ...abridged(removed.map((path) => `removed  ${path}`)),
    `Exported ${counted(memories, "memory", "memories")} to ${counted(written.length, "file")}.`,
  ];
}

export const exportCommand: Command = command({
  usage: "export",
  summary: "Export one store as JSONL, one readable file, or rule files",
  options: {
    ...FILTERS,
    all: { type: "boolean", describe: "Everything, with ids: closed memories, links, habits and cards too" },
    format: { type: "string", choices: ["jsonl", "agents-md", "rules"], describe: "What to write; jsonl by default" },
    out: { type: "string", describe: "The file for agents-md, or the folder for rules" },
  },
  examples: [
    "lerim export --all > memory.jsonl",
    "lerim export --format agents-md",
    "lerim export --format rules --out .claude/rules",
  ],
  run: async (store, { format = "jsonl", ...args }): Promise<ExportedLine[] | ExportedPages> => {
    if (format !== "jsonl") return store.exportPages({ ...args, format });
    if (args.out !== undefined)
      throw usageError(
        "--out goes with --format agents-md or rules.",
        "JSONL is printed: end with > and a file's name.",
      );
    return store.export(args);
  },
  render: (result) => (Array.isArray(result) ? result.map((line) => jsonText(line)) : pageLines(result)),
});

import { folderOf, stemOf } from "../format/paths.js";
import { belongsToLog, isAdr } from "./adr.js";
import { isClaudeMemory, isMemoryIndex } from "./claude-memory.js";
import type { SourceFile } from "./source.js";
import type { SourceDocument } from "./source-document.js";

export type PageFormat = "adr" | "claude-memory" | "markdown";

const MARKDOWN = /\.(?:md|markdown|mdx|mdc|(?:cursor|windsurf|cline)rules)$/i;
const JSON_LINES = /\.(?:jsonl|ndjson)$/i;
const OTHER_MARKUP = /\.(?:adoc|asciidoc|rst)$/i;

/** Whether a file found in a folder is worth reading, by its name alone. Most `.json` files are settings. */
export function isImportable(path: string): boolean {
  if (/\.json$/i.test(path)) return /memor(?:y|ies)|graph\b|knowledge/i.test(stemOf(path));
  return [MARKDOWN, JSON_LINES, OTHER_MARKUP].some((kind) => kind.test(path));
}

/** By its name, and for a name that tells nothing, by its first character. */
export function syntaxOf({ path, bytes }: SourceFile): "markdown" | "json" | null {
  if (MARKDOWN.test(path) || OTHER_MARKUP.test(path)) return "markdown";
  if (JSON_LINES.test(path) || /\.json$/i.test(path)) return "json";
  return new TextDecoder().decode(bytes.subarray(0, 100)).trimStart().startsWith("{") ? "json" : null;
}

function ownFormat(markdown: SourceDocument): PageFormat {
  if (isClaudeMemory(markdown)) return "claude-memory";
  return isAdr(markdown) ? "adr" : "markdown";
}

/** The format of each document. One that shows none of its own may take its neighbours'. */
export function guessFormats(documents: readonly SourceDocument[]): PageFormat[] {
  const formats = documents.map(ownFormat);
  const foldersOf = (some: readonly SourceDocument[]): Set<string> => new Set(some.map(({ path }) => folderOf(path)));
  const logs = foldersOf(documents.filter((_, index) => formats[index] === "adr"));
  const memoryFolders = foldersOf(documents.filter(isMemoryIndex));
  return documents.map((markdown, index) => {
    if (formats[index] !== "markdown") return formats[index];
    if (memoryFolders.has(folderOf(markdown.path))) return "claude-memory";
    return logs.has(folderOf(markdown.path)) && belongsToLog(markdown) ? "adr" : "markdown";
  });
}

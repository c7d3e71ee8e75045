import { readImportLines } from "../format/import-lines.js";
import { isRecordPath } from "../format/paths.js";
import { addTo } from "../lists.js";
import { MAX_FILE_BYTES } from "../record/limits.js";
import { readAdrs } from "./adr.js";
import { readClaudeMemory } from "./claude-memory.js";
import { guessFormats, type PageFormat, syntaxOf } from "./guess-format.js";
import { pathInStore, readStore } from "./lerim-store.js";
import { readNote } from "./markdown-note.js";
import { isMcpMemory, readMcpMemory } from "./mcp-memory.js";
import { isMulch, readMulch } from "./mulch.js";
import { readRules, rulesFormatOf } from "./rules/read-rules.js";
import { exportedAs } from "./rules/rules-files.js";
import {
  FORMATS,
  type Format,
  orSkip,
  type Skipped,
  type SourceContents,
  type SourceFile,
  type SourceMemory,
  skip,
  type Yield,
} from "./source.js";
import { readSourceDocument, type SourceDocument } from "./source-document.js";
import { rootOf, storeRoots } from "./store-paths.js";

type Read = [format: Format, result: Yield];

function eachAlone(read: (markdown: SourceDocument) => SourceMemory): (documents: readonly SourceDocument[]) => Yield {
  return (documents) => {
    const skipped: Skipped[] = [];
    return {
      memories: documents.flatMap((markdown) => orSkip(skipped, markdown.path, () => [read(markdown)])),
      skipped,
    };
  };
}

const PAGE_READERS: Record<PageFormat, (documents: readonly SourceDocument[]) => Yield> = {
  adr: readAdrs,
  "claude-memory": eachAlone(readClaudeMemory),
  markdown: eachAlone(readNote),
};

/**
 * The memories in these files, and why any file or line gave none. It throws only for a lone file of lerim's
 * JSONL, which is all or nothing. `sha1Hex` gives a store's hand-written files the ids that its tombstones know.
 */
export function readSource(
  files: readonly SourceFile[],
  sha1Hex: (text: string) => string,
  from?: Format,
): SourceContents {
  const isAlone = files.length === 1;
  const roots = storeRoots(from === undefined || from === "lerim" ? files.map(({ path }) => path) : []);
  const stores = new Map<string | null, SourceFile[]>();
  const skipped: Skipped[] = [];
  const results: Read[] = [];
  const rulesFiles: string[] = [];
  const documents: SourceDocument[] = [];
  const mulch: SourceFile[] = [];
  const readPage = (file: SourceFile): void => {
    const start = new TextDecoder().decode(file.bytes.subarray(0, MAX_FILE_BYTES));
    if (exportedAs(start)) skip("lerim export wrote it, from memories that are stored already.");
    const format = rulesFormatOf(file, start, from);
    if (!format) documents.push(readSourceDocument(file, false));
    else {
      results.push([format, { memories: readRules(file), skipped: [] }]);
      rulesFiles.push(file.path);
    }
  };
  for (const file of files) {
    const root = rootOf(file.path, roots);
    if (from === "lerim" || (root !== null && isRecordPath(pathInStore(file.path, root)))) {
      addTo(stores, root, file);
      continue;
    }
    const wanted = from && (from === "jsonl" || from === "mcp-memory" || from === "mulch" ? "json" : "markdown");
    const syntax = (isAlone && wanted) || (file.loadedAs ? "markdown" : syntaxOf(file));
    const read = (): never[] => {
      if (!syntax) skip("It is not markdown, a Cursor rule or JSONL. To read it as one, import it alone with --from.");
      if (wanted && syntax !== wanted) skip(`It is not in the format ${from}.`);
      if (syntax === "json" && (from ? from === "mulch" : isMulch(file))) mulch.push(file);
      else if (syntax === "json") results.push(readJson(file, from));
      else readPage(file);
      return [];
    };
    if (isAlone && syntax === "json") read();
    else orSkip(skipped, file.path, read);
  }

  results.push(["mulch", readMulch(mulch)]);
  for (const [root, records] of stores) results.push(["lerim", readStore(records, root, sha1Hex)]);
  const byFormat = new Map<PageFormat, SourceDocument[]>();
  const guessed = from ? [] : guessFormats(documents);
  for (const [index, markdown] of documents.entries())
    addTo(byFormat, guessed[index] ?? (from as PageFormat), markdown);
  for (const [format, group] of byFormat) results.push([format, PAGE_READERS[format](group)]);
  return {
    formats: FORMATS.filter((format) => results.some(([used, { memories }]) => used === format && memories.length > 0)),
    rulesFiles,
    memories: results.flatMap(([, result]) => result.memories),
    skipped: [...skipped, ...results.flatMap(([, result]) => result.skipped)],
  };
}

function readJson(file: SourceFile, from?: Format): Read {
  if (from ? from === "mcp-memory" : isMcpMemory(file)) return ["mcp-memory", readMcpMemory(file)];
  const memories = readImportLines(file.bytes).map((read) => ({ path: file.path, key: null, ...read }));
  return ["jsonl", { memories, skipped: memories.length ? [] : [{ path: file.path, reason: "The file is empty." }] }];
}

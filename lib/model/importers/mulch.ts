import { globFault, tidyGlob } from "../cues/glob-text.js";
import { readJsonLine } from "../format/json-line.js";
import type { KeyValues } from "../format/key-values.js";
import { stemOf } from "../format/paths.js";
import { byteLines } from "../format/text.js";
import { titleFrom } from "../record/draft.js";
import { FIELDS } from "../record/fields.js";
import { distinctTags } from "../record/tags.js";
import { isMulchPath } from "./decision-paths.js";
import { titled } from "./markdown-note.js";
import { memoryName, orSkip, type Skipped, type SourceFile, type SourceMemory, type Yield } from "./source.js";

const KINDS = new Map([
  ["convention", "preference"],
  ["failure", "pitfall"],
  ["guide", "procedure"],
]);

export function isMulch({ path, bytes }: SourceFile): boolean {
  const [first] = new TextDecoder().decode(bytes.subarray(0, 20_000)).trimStart().split("\n", 1);
  return isMulchPath(path) || (/"recorded_at" *:/.test(first) && /"type" *:/.test(first) && !/"body" *:/.test(first));
}

/** mulch's records, one a line. They are read together, since one may supersede a record of another file. */
export function readMulch(files: readonly SourceFile[]): Yield {
  const skipped: Skipped[] = [];
  // A merge keeps both versions of a record that was edited, and the later line is the newer.
  const records = new Map<string, { memory: SourceMemory; supersedes: string[] }>();
  for (const { path, bytes } of files) {
    const [faults, inFile] = [skipped.length, [] as SourceMemory[]];
    for (const [index, text] of byteLines(bytes)) {
      orSkip(skipped, path, () => {
        const fields = readJsonLine(text, index + 1);
        if (!fields) return [];
        const memory = memoryOf(fields, path, index + 1);
        inFile.push(memory);
        records.set(memoryName(path, memory.key), { memory, supersedes: fields.list("supersedes") });
        return [];
      });
    }
    if (!inFile.length && skipped.length === faults) skipped.push({ path, reason: "The file is empty." });
    // A line that cannot be read may be any record, so none counts as deleted.
    const keysInFile = skipped.length === faults ? inFile.map(({ key }) => key as string) : undefined;
    for (const memory of inFile) if (!memory.formerPath) memory.keysInFile = keysInFile;
  }
  const byId = new Map([...records.values()].map(({ memory }) => [memory.key, memory]));
  for (const [by, { memory, supersedes }] of records) {
    for (const id of supersedes) {
      // A record of another file is named as `domain:id`.
      const old = byId.get(id.slice(id.lastIndexOf(":") + 1));
      if (old && old !== memory) old.closed = { why: `Superseded by ${memory.draft.title}`, by };
    }
  }
  return { memories: [...records.values()].map(({ memory }) => memory), skipped };
}

function memoryOf(fields: KeyValues, path: string, line: number): SourceMemory {
  const type = fields.text("type")?.toLowerCase() ?? "";
  const resolution = fields.text("resolution");
  const texts = [
    ...["content", "description", "rationale"].map((key) => fields.text(key)),
    resolution && `Fix: ${resolution}`,
  ];
  const name = fields.text("title") || fields.text("name");
  const body = texts.filter(Boolean).join("\n\n") || name || fields.missing("description");
  const title = name || titleFrom(body);
  const places = [...fields.list("files"), ...fields.list("dir_anchors").map((folder) => `${tidyGlob(folder)}/**`)];
  const applies = places.map(tidyGlob).filter((glob) => !globFault(glob));
  const isArchived = fields.hint("status") === "archived";
  return {
    path,
    ...(isArchived && { formerPath: path.replace(/\/archive(?=\/[^/]+$)/, "/expertise") }),
    key: fields.text("id") ?? `${type} ${title.slice(0, 120)}`,
    line,
    draft: {
      ...titled(title, body),
      primitive: type === "decision" ? "decision" : "learning",
      kind: KINDS.get(type),
      tags: distinctTags([stemOf(path), ...fields.tags("tags")]),
      applies: applies.slice(0, FIELDS.applies.mostItems),
      created: fields.instant("recorded_at") ?? undefined,
    },
    closed: isArchived ? { why: "archived", at: fields.instant("archived_at") ?? undefined } : undefined,
  };
}

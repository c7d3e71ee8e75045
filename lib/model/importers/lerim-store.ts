import { folderOf, recordTypeAt } from "../format/paths.js";
import { readRecords } from "../format/read.js";
import { addTo } from "../lists.js";
import { givenLabels } from "../record/fields.js";
import type { MemoryRecord } from "../record/records.js";
import { type DatedLink, linkOf, Timeline } from "../time/timeline.js";
import type { Skipped, SourceFile, SourceMemory, Yield } from "./source.js";

interface Copy {
  path: string;
  livePath: string;
  record: MemoryRecord;
}

/** A file's path as its store would know it. With no `root`, the folders that it lies in must tell. */
export function pathInStore(path: string, root: string | null): string {
  if (root !== null) return path.slice(root.length);
  const start = path.search(/(?<=\/)(?:archived|decisions|learnings|summaries|tombstones|kept|habits)\//);
  return `memory/${path.slice(start < 0 ? folderOf(path).length : start)}`;
}

/** The memories of one store, each closed as the store itself would have it. */
export function readStore(files: readonly SourceFile[], root: string | null, sha1Hex: (text: string) => string): Yield {
  const skipped: Skipped[] = [];
  const copies = new Map<string, Copy[]>();
  const links: DatedLink[] = [];
  for (const { path, bytes } of files) {
    const inStore = pathInStore(path, root);
    const type = recordTypeAt(inStore);
    if (type === "purge") continue;
    if (type === null || type === "reading" || type === "keeping") {
      skipped.push({
        path,
        reason: type
          ? `${type === "reading" ? "Habit readings" : "Keepings"} are not imported.`
          : "It is not a record of the store.",
      });
      continue;
    }
    for (const record of readRecords(inStore, bytes, sha1Hex)) {
      if (record.type === "problem") {
        skipped.push({ path, line: record.line, reason: record.message });
        continue;
      }
      const at = (record.type === "memory" ? record.created : record.at) ?? 0;
      const link = linkOf(record);
      if (link) links.push({ id: record.id, at, link, archivedAt: link.archived && Number.MAX_SAFE_INTEGER });
      const livePath = root === null ? path : root + inStore.replace("memory/archived/", "memory/");
      if (record.type === "memory") addTo(copies, record.id, { path, livePath, record });
    }
  }

  const timeline = new Timeline(links, (id) => copies.has(id));
  const standing = (id: string | null): Copy | undefined => {
    const all = copies.get(id ?? "");
    return all?.find(({ record }) => !record.archived) ?? all?.[0];
  };
  const memories = [...copies.keys()].map((id): SourceMemory => {
    const { path, livePath, record } = standing(id) as Copy;
    const { title, body, primitive, kind, created } = record;
    const closing = timeline.closing(id);
    // Neither an archive nor an undated successor says when.
    const at = closing?.reason === "archived" ? undefined : closing?.at || undefined;
    return {
      path,
      formerPath: livePath,
      key: "",
      draft: { title, body: body || title, primitive, ...givenLabels(record), created: created ?? undefined },
      personal: primitive === "summary" || kind === "user",
      closed: closing ? { why: closing.why ?? closing.reason, by: standing(closing.by)?.path, at } : undefined,
    };
  });
  return { memories, skipped };
}

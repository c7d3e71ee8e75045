import { DEFAULT_LIST_LIMIT } from "../model/records.js";
import { ROW } from "../storage/digest/segment.js";
import { byAge, type Entry, isMemory } from "../storage/snapshot.js";
import { accepts, checkLimit, type Filter } from "./filter.js";
import { type Memory, present } from "./present.js";
import type { Session } from "./session.js";
import { resolve, view } from "./view.js";

export interface ListOptions extends Filter {
  limit?: number;
}

/** Live decisions and learnings, newest first. */
export async function list(session: Session, options: ListOptions = {}): Promise<Memory[]> {
  const limit = checkLimit(options.limit ?? DEFAULT_LIST_LIMIT);
  const type = options.primitive === "summary" ? ROW.summary : ROW.memory;
  const wanted = accepts(options);
  const accept = (entry: Entry): boolean => entry.type === type && entry.live && wanted(entry);
  const newest = (await view(session)).flatMap((snapshot) => snapshot.newest(limit, accept));
  return newest
    .sort((a, b) => byAge(b, a))
    .slice(0, limit)
    .map(present);
}

/** One memory, live or closed. */
export async function show(session: Session, reference: string): Promise<Memory> {
  return present(resolve(await view(session), reference));
}

/** One line of `export`, in the shape that `import` reads. */
export type ExportedMemory = Pick<
  Memory,
  "title" | "body" | "primitive" | "kind" | "confidence" | "tags" | "created" | "source"
>;

/** The live memories of one store, oldest first. Personal memory is exported only when it is asked for. */
export async function exportMemories(session: Session): Promise<ExportedMemory[]> {
  const [snapshot] = await view({ ...session, sites: [session.target] });
  const entries = snapshot.entries().filter((entry) => isMemory(entry) && entry.live);
  return entries.sort(byAge).map((entry) => {
    const { title, body, primitive, kind, confidence, tags, created, source } = present(entry);
    return { title, body, primitive, kind, confidence, tags, created, source };
  });
}

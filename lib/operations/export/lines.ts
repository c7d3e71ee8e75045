import { type LabelKey, labelsOf } from "../../model/record/fields.js";
import { byAge, isMemory } from "../../storage/snapshot/entry.js";
import { accepts, type Filter } from "../core/filter.js";
import { type Memory, present } from "../core/present.js";
import type { Session } from "../core/session.js";
import { viewAt } from "../core/view.js";

/** One line of `export`, in the shape that `import` reads. */
export type ExportedMemory = Pick<Memory, "title" | "body" | "primitive" | "created" | LabelKey> & {
  closed?: Memory["closed"];
};

/** The live memories of one store, oldest first. Personal memory is exported only when it is asked for. */
export async function exportMemories(session: Session, options: Filter = {}): Promise<ExportedMemory[]> {
  const [snapshot] = (await viewAt({ ...session, locations: [session.target] }, options.asOf)).snapshots;
  const wanted = accepts(options);
  const entries = snapshot.entries().filter((entry) => isMemory(entry) && (options.all || entry.live) && wanted(entry));
  return entries.sort(byAge).map((entry) => {
    const memory = present(entry);
    const { title, body, primitive, created, closed } = memory;
    return { title, body: body || title, primitive, created, ...labelsOf(memory), ...(closed && { closed }) };
  });
}

import { posix } from "node:path";
import { readingPath, slugOf, tombstoneName } from "../../model/format/paths.js";
import { keepingText, memoryText, readingText, tombstoneText } from "../../model/format/write.js";
import type { CompleteDraft } from "../../model/record/draft.js";
import { FOLDER_OF, shortId } from "../../model/record/names.js";
import type { MemoryRecord, Reading, Tombstone } from "../../model/record/records.js";
import { oneLine } from "../../model/text/plain-text.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { newId, Placer } from "../../storage/write/naming.js";
import type { NewFile } from "../../storage/write/queue.js";
import { present } from "./present.js";

export type NewMemory = CompleteDraft & { id: string; created: number } & Partial<
    Pick<MemoryRecord, "supersedes" | "restores" | "cites">
  >;

/** A commit's subject line. */
export function subject(verb: string, title: string): string {
  return `${verb}: ${oneLine(title, 70 - verb.length)}`;
}

/** Collects the files of one write. */
export class NewFiles {
  readonly files: NewFile[] = [];
  readonly placer: Placer;
  readonly #snapshot: Snapshot;
  readonly #titles = new Map<string, string>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.placer = new Placer(snapshot.location.root);
  }

  /** Masked, because a hand-written title may hold a credential that must not be copied into git. */
  #titleOf = (id: string): string | undefined => {
    const entry = this.#snapshot.get(id);
    return entry ? present(entry).title : this.#titles.get(id);
  };

  memory(memory: NewMemory, path?: string | null): void {
    const { id, title, primitive, source = null, supersedes = [], restores = null, cites = [] } = memory;
    this.#titles.set(id, title);
    this.files.push({
      path: path ?? this.placer.place(FOLDER_OF[primitive], `${slugOf(title)}-${shortId(id)}.md`, id),
      text: memoryText({ ...memory, source, supersedes, restores, cites }, this.#titleOf),
    });
  }

  tombstone(
    closes: string,
    at: number,
    cause: { by: string; why?: string; overrules?: string[] } | { why: string },
  ): void {
    const by = "by" in cause ? cause.by : null;
    const reason = by ? "superseded" : "forgotten";
    const tombstone: Tombstone = {
      type: "tombstone",
      id: newId(),
      ...cause,
      closes,
      at,
      reason,
      by,
      why: cause.why ?? null,
    };
    this.files.push({
      path: this.placer.place("memory/tombstones", tombstoneName(tombstone), tombstone.id),
      text: tombstoneText(tombstone, this.#titleOf(closes) ?? closes),
    });
  }

  /** One id is still true; several are true together. */
  keeping(keeps: string[], at: number): void {
    const id = newId();
    this.files.push({
      path: this.placer.place("memory/kept", `${keeps.map(shortId).join("-")}-${id}.md`, id),
      text: keepingText(
        { type: "keeping", id, keeps, at },
        keeps.map((kept) => this.#titleOf(kept) ?? kept),
      ),
    });
  }

  reading(reading: Reading): void {
    const { dir, base } = posix.parse(readingPath(reading));
    this.files.push({ path: this.placer.place(dir, base, reading.id), text: readingText(reading) });
  }
}

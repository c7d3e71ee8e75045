import fs from "node:fs";
import { join } from "node:path";
import { LerimError } from "../../model/error.js";
import { type Amendment, amended } from "../../model/format/amend.js";
import { readRecords } from "../../model/format/read.js";
import { shortId } from "../../model/record/names.js";
import type { MemoryRecord } from "../../model/record/records.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { blobId } from "../../storage/git/blob-id.js";
import type { MemoryEntry } from "../../storage/snapshot/entry.js";
import { credentialIn } from "../../storage/write/hand-edits.js";
import type { NewFile } from "../../storage/write/queue.js";

/** A memory's file as it is on disk now, and the changes that a write will make to it. */
export class EditedFile {
  readonly #entry: MemoryEntry;
  readonly #original: Buffer;
  #text: string;
  #record: MemoryRecord;

  constructor(entry: MemoryEntry) {
    this.#entry = entry;
    this.#original = fs.readFileSync(join(entry.snapshot.location.root, entry.path));
    this.#text = this.#original.toString();
    this.#record = this.#read(this.#original);
  }

  get text(): string {
    return this.#text;
  }

  get record(): MemoryRecord {
    return this.#record;
  }

  #read(bytes: Buffer): MemoryRecord {
    const { id, path } = this.#entry;
    const [record] = readRecords(path, bytes, sha1Hex);
    if (record?.type === "problem")
      throw new LerimError(record.code, `${shortId(id)} would be unreadable. Line ${record.line}: ${record.message}`);
    if (record?.type !== "memory") throw new LerimError("unreadable", `${shortId(id)} would be empty.`);
    if (record.id !== id) throw new LerimError("changed-id", `An edit cannot change the id ${id}.`);
    return record;
  }

  /** Takes these bytes for the whole file. Refuses what is no longer this memory. */
  rewrite(bytes: Buffer): this {
    this.#record = this.#read(bytes);
    this.#text = bytes.toString();
    return this;
  }

  amend(amendment: Amendment): this {
    return this.rewrite(Buffer.from(amended(this.#text, this.#record, amendment)));
  }

  /** What to write: nothing if nothing changed. Refuses a credential, since the whole file will be committed. */
  files(): NewFile[] {
    if (this.#text === this.#original.toString()) return [];
    const { id, path, created, modified, record } = this.#entry;
    // A date that came from the body or from the file's age would move with the edit.
    if (this.#record.created === null && (record.created !== null || created === modified)) this.amend({ created });
    const credential = credentialIn(Buffer.from(this.#text));
    if (credential) {
      const cause = `${shortId(id)} would hold a credential (${credential.kind}) on line ${credential.line}`;
      throw new LerimError("policy", `Refused (policy): ${cause}.`, { hint: "Say where it is kept instead." });
    }
    return [{ path, text: this.#text, replaces: blobId(this.#original) }];
  }
}

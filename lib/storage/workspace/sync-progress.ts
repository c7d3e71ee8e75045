import fs from "node:fs";
import { join } from "node:path";
import { ensureFolder, readText, replaceFile } from "../files.js";
import type { Transcript } from "../host/transcripts.js";

/** How far a transcript has been read: its size then, and the offset to go on from. */
type Mark = [size: number, offset: number];

interface Known {
  folder?: string | null;
  /** Kept apart for runs with and without a model, so that a model named later reads every transcript. */
  plain?: Mark;
  model?: Mark;
}

export type Reader = "plain" | "model";

/** Which stretches of which transcripts have been handled. Losing it costs time, since duplicates are skipped. */
export class SyncProgress {
  readonly #globalRoot: string;
  readonly #known: Map<string, Known>;
  readonly #changed = new Set<string>();

  constructor(globalRoot: string) {
    this.#globalRoot = globalRoot;
    this.#known = this.#load();
  }

  #load(): Map<string, Known> {
    try {
      return new Map(JSON.parse(readText(join(this.#globalRoot, "index/transcripts.json")) ?? "[]"));
    } catch {
      return new Map();
    }
  }

  /** Codex moves a transcript when it is archived, so its path cannot identify it. */
  #update({ agent, id }: Transcript, change: Known): void {
    const key = `${agent}/${id}`;
    this.#known.set(key, { ...this.#known.get(key), ...change });
    this.#changed.add(key);
  }

  folderOf(transcript: Transcript, find: (transcript: Transcript) => string | null): string | null {
    const known = this.#known.get(`${transcript.agent}/${transcript.id}`)?.folder;
    if (known) return known;
    const folder = find(transcript);
    if (folder) this.#update(transcript, { folder });
    return folder;
  }

  /** Where its unhandled stretch starts; null when there is none. */
  unreadFrom({ agent, id, size }: Transcript, reader: Reader): number | null {
    const known = this.#known.get(`${agent}/${id}`);
    const marks = reader === "model" ? [known?.model] : [known?.plain, known?.model];
    if (marks.some((mark) => mark?.[0] === size)) return null;
    // A file that has shrunk was written anew.
    return Math.max(...marks.map((mark) => (mark && mark[0] < size ? mark[1] : 0)));
  }

  markRead(transcript: Transcript, reader: Reader, offset: number): void {
    this.#update(transcript, { [reader]: [transcript.size, offset] });
  }

  /** Each conversation whose folder is known, as `agent/id`, and whether that folder passes the test. */
  conversations(test: (folder: string) => boolean): Map<string, boolean> {
    return new Map([...this.#known].flatMap(([key, { folder }]) => (folder ? [[key, test(folder)] as const] : [])));
  }

  markUnread(keys: readonly string[]): void {
    for (const key of keys) {
      this.#known.set(key, { ...this.#known.get(key), plain: undefined, model: undefined });
      this.#changed.add(key);
    }
  }

  /** Keeps what a sync of another project has saved meanwhile. */
  save(): void {
    if (!this.#changed.size) return;
    const merged = this.#load();
    for (const key of this.#changed) merged.set(key, { ...merged.get(key), ...this.#known.get(key) });
    fs.mkdirSync(this.#globalRoot, { recursive: true });
    replaceFile(join(ensureFolder(this.#globalRoot, "index"), "transcripts.json"), JSON.stringify([...merged]));
    this.#changed.clear();
  }
}

import fs from "node:fs";
import { join } from "node:path";
import { ensureFolder, errorCode, namesIn, readText, remove, statOf, temporaryPath } from "../files.js";

const FOLDER = "workspace/conversations";
const KEPT_MS = 14 * 86_400_000;

/**
 * What one conversation with an agent has been told, as empty marker files. Creating a file is atomic,
 * so two copies of a hook need no lock to agree. Where nothing can be written, everything counts as new.
 */
export class Conversation {
  readonly #root: string;
  readonly #folder: string | null;
  #opened: string | undefined;

  constructor(root: string, id: string | undefined) {
    this.#root = root;
    this.#folder = id ? `${FOLDER}/${id.replace(/[^\w-]/g, "_").slice(-120)}` : null;
  }

  /** The marker files, reached without following a symlink. */
  #open(): string {
    this.#opened ??= ensureFolder(this.#root, this.#folder as string, { lasting: false });
    return this.#opened;
  }

  /** True for the first caller only. With `now`, the mark lapses after `lasts` milliseconds. */
  claim(mark: string, now = 0, lasts = Number.POSITIVE_INFINITY): boolean {
    if (!this.#folder) return true;
    try {
      const path = join(this.#open(), mark);
      if (now && Math.abs(now - Number(readText(path) || now)) > lasts) remove(path);
      fs.writeFileSync(path, now ? `${now}` : "", { flag: "wx" });
      return true;
    } catch (error) {
      return errorCode(error) !== "EEXIST";
    }
  }

  has(mark: string): boolean {
    return this.#folder !== null && fs.existsSync(join(this.#root, this.#folder, mark));
  }

  /** What `save` kept under this name; nothing when that is missing or torn. */
  load(name: string): object {
    try {
      return JSON.parse((this.#folder && readText(join(this.#root, this.#folder, name))) || "{}");
    } catch {
      return {};
    }
  }

  save(name: string, value: object): void {
    try {
      if (!this.#folder) return;
      const temporary = temporaryPath(this.#open());
      fs.writeFileSync(temporary, JSON.stringify(value), { flag: "wx" });
      fs.renameSync(temporary, join(this.#root, this.#folder, name));
    } catch {
      // The next event then chooses without it.
    }
  }

  /** Removes the marks that start with `prefix`. True when this caller removed any. */
  release(prefix: string): boolean {
    try {
      const marks = this.#folder
        ? namesIn(join(this.#root, this.#folder)).filter((mark) => mark.startsWith(prefix))
        : [];
      for (const mark of marks) fs.unlinkSync(join(this.#open(), mark));
      return marks.length > 0;
    } catch {
      return false;
    }
  }

  /** Forgets the conversations that have been silent for two weeks. */
  pruneOthers(): void {
    try {
      const all = this.#folder ? join(this.#open(), "..") : null;
      for (const path of all ? namesIn(all).map((name) => join(all, name)) : []) {
        if (Date.now() - (statOf(path)?.mtimeMs ?? Date.now()) > KEPT_MS) remove(path);
      }
    } catch {
      // They cost a little space, and the next start tries again.
    }
  }
}

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { namesIn, statOf } from "../files.js";
import { type Repository, remoteNames } from "../git/repository.js";

/** Each commit stores the whole listing of every folder it touches, so folders stay small. */
const FILES_PER_FOLDER = 500;

/** Twelve random hex digits. */
export function newId(): string {
  return randomUUID().slice(-12);
}

/** Gives new files their paths: in the folder itself until that is full, then under the first digits of their id. */
export class Placer {
  readonly #root: string;
  readonly #counts = new Map<string, number>();

  constructor(root: string) {
    this.#root = root;
  }

  #count(folder: string): number {
    return (
      this.#counts.get(folder) ?? namesIn(join(this.#root, folder)).filter((name) => name.lastIndexOf(".") > 0).length
    );
  }

  place(folder: string, name: string, id: string): string {
    const count = this.#count(folder);
    this.#counts.set(folder, count + 1);
    return count < FILES_PER_FOLDER ? `${folder}/${name}` : `${folder}/${id.slice(0, 2)}/${name}`;
  }

  /** `folder/name`, if no file ever had that path and no other clone could be taking it now. */
  async unusedPath(repository: Repository, folder: string, name: string): Promise<string | null> {
    const path = `${folder}/${name}`;
    if (remoteNames(repository).length || this.#count(folder) >= FILES_PER_FOLDER || statOf(join(this.#root, path)))
      return null;
    return (await repository.git.ask(["rev-list", "-1", "--full-history", "--all", "--", path])) === "" ? path : null;
  }
}

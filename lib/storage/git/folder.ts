import { posix } from "node:path";
import { LerimError } from "../../model/error.js";
import type { Git } from "./run.js";

const TREE_MODE = "40000";
const FILE_MODE = "100644";
const ID_BYTES = 20;

/** A name's bytes, one a character. Such text sorts as git does, and keeps names that are not UTF-8. */
export function binary(name: string): string {
  return Buffer.from(name).toString("latin1");
}

/**
 * One tree object, edited in git's own encoding: `<mode> <name>\0<id>` for each entry. Decoding and encoding the
 * hundreds of entries that a write leaves alone would take longer than the rest of its commit.
 */
export class Folder {
  /** By name, with a slash after a tree's, which is the order that git requires. */
  readonly #entries = new Map<string, string>();

  constructor(tree = "") {
    for (let start = 0; start < tree.length; ) {
      const nameEnd = tree.indexOf("\0", start);
      const name = tree.slice(tree.indexOf(" ", start) + 1, nameEnd);
      const isTree = tree[start] === "4" || tree[start] === "0";
      const end = nameEnd + 1 + ID_BYTES;
      this.#entries.set(isTree ? `${name}/` : name, tree.slice(start, end));
      start = end;
    }
  }

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  hasFolder(name: string): boolean {
    return this.#entries.has(`${binary(name)}/`);
  }

  /** Sets or, given null, removes a file. Says whether its content changed. */
  setFile(name: string, id: string | null): boolean {
    const key = binary(name);
    const before = this.#entries.get(key)?.slice(-ID_BYTES);
    if (id) this.#entries.delete(`${key}/`);
    return before !== this.#set(key, `${FILE_MODE} ${key}`, id);
  }

  setFolder(name: string, id: string | null): void {
    const key = binary(name);
    if (id) this.#entries.delete(key);
    this.#set(`${key}/`, `${TREE_MODE} ${key}`, id);
  }

  #set(key: string, head: string, id: string | null): string | undefined {
    const bytes = id ? Buffer.from(id, "hex").toString("latin1") : undefined;
    if (bytes) this.#entries.set(key, `${head}\0${bytes}`);
    else this.#entries.delete(key);
    return bytes;
  }

  bytes(): Buffer {
    const sorted = [...this.#entries.keys()].sort();
    return Buffer.from(sorted.map((key) => this.#entries.get(key)).join(""), "latin1");
  }
}

/** Every folder of `base` on the way to these paths, "." included. isomorphic-git would load a whole pack to read one. */
export async function readFolders(git: Git, base: string, paths: readonly string[]): Promise<Map<string, Folder>> {
  const wanted = new Set(["."]);
  for (const path of paths) {
    for (let folder = posix.dirname(path); !wanted.has(folder); folder = posix.dirname(folder)) wanted.add(folder);
  }
  const parentsFirst = [...wanted].sort((a, b) => a.length - b.length);
  const names = parentsFirst.map((folder) => `${base}:${folder === "." ? "" : folder}`);
  // Git before 2.38 has no -z here, so it is asked for only when lines will not do.
  const [end, ...flags] = /[\r\n]/.test(names.join("")) ? ["\0", "-z"] : ["\n"];
  const input = names.map((name) => name + end).join("");
  const output = (await git.bytes(["cat-file", "--batch", ...flags], { input })).toString("latin1");

  const folders = new Map<string, Folder>();
  let at = 0;
  for (const [i, path] of parentsFirst.entries()) {
    const missing = `${binary(names[i])} missing\n`;
    let tree: string | undefined;
    if (output.startsWith(missing, at)) at += missing.length;
    else {
      const start = output.indexOf("\n", at) + 1;
      const [, type, size] = output.slice(at, start - 1).split(" ");
      if (type === "tree") tree = output.slice(start, start + Number(size));
      at = type === "submodule" ? start : start + Number(size) + 1;
    }
    // Taking a damaged tree for an empty one would commit the deletion of all that it held.
    if (tree === undefined && (path === "." || folders.get(posix.dirname(path))?.hasFolder(posix.basename(path))))
      throw new LerimError("git", `git cannot read the folder ${path} of ${base}`);
    folders.set(path, new Folder(tree));
  }
  return folders;
}

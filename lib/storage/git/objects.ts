import fs from "node:fs";
import { dirname } from "node:path";
import { init, type PromiseFsClient, writeBlob, writeCommit, writeObject } from "isomorphic-git";
import { replaceFile, statOf } from "../files.js";
import { placeFiles } from "../write/place-files.js";
import type { Identity } from "./repository.js";

const BRANCH = "main";

const NOT_FOUND = Object.assign(new Error("No such file"), { code: "ENOENT" });

/** The file system as isomorphic-git sees it. Its own writes are in place and unsynced, so they go to `writeFile`. */
function fileSystem(writeFile: (path: string, content: Uint8Array | string) => void): PromiseFsClient {
  const refuse = (): Promise<never> => Promise.reject(NOT_FOUND);
  return {
    promises: {
      writeFile: async (path: string, content: Uint8Array | string) => writeFile(path, content),
      mkdir: async (path: string) => fs.mkdirSync(path),
      stat: async (path: string) => {
        const found = statOf(path);
        if (found && (found.size > 0 || !found.isFile())) return found;
        // A crash of another program can leave an empty object, which isomorphic-git would take for a whole one.
        if (found) fs.unlinkSync(path);
        return refuse();
      },
      // It requires these, and needs none of them to create a repository or an object.
      ...{ readFile: refuse, lstat: refuse, readdir: refuse, readlink: refuse },
      ...{ rmdir: refuse, symlink: refuse, unlink: refuse },
    },
  };
}

export interface NewCommit {
  tree: string;
  parents: string[];
  message: string;
  author: Identity;
  time: number;
}

/** Each method gives its object's id. */
export interface ObjectWriter {
  blob(bytes: Uint8Array): Promise<string>;
  tree(bytes: Uint8Array): Promise<string>;
  commit(commit: NewCommit): Promise<string>;
}

/** Runs `build`, and then puts all of its objects on disk together. */
export async function writeObjects<T>(gitdir: string, build: (put: ObjectWriter) => Promise<T>): Promise<T> {
  const files = new Map<string, Uint8Array | string>();
  const place = { gitdir, fs: fileSystem((path, content) => files.set(path, content)) };
  const result = await build({
    blob: (blob) => writeBlob({ ...place, blob }),
    tree: (object) => writeObject({ ...place, type: "tree", format: "content", object }),
    commit: ({ tree, parents, message, author, time }) => {
      const signature = { ...author, timestamp: Math.floor(time / 1000), timezoneOffset: 0 };
      const commit = { tree, parent: parents, message: `${message}\n`, author: signature, committer: signature };
      return writeCommit({ ...place, commit });
    },
  });
  await placeFiles([...files], `${gitdir}/objects`);
  return result;
}

/** Creates a repository at `gitdir` whose one commit is the root that all stores share. */
export async function createRepository(gitdir: string): Promise<void> {
  await init({ fs: fileSystem(replaceFile), dir: dirname(gitdir), gitdir, defaultBranch: BRANCH });
  // Its own settings assume a file system without letter case or symlinks.
  const ignorecase = statOf(`${gitdir}/head`) !== undefined;
  const core = `repositoryformatversion = 0\n\tfilemode = false\n\tbare = false\n\tlogallrefupdates = true`;
  replaceFile(`${gitdir}/config`, `[core]\n\t${core}\n\tignorecase = ${ignorecase}\n`);
  replaceFile(`${gitdir}/refs/heads/${BRANCH}`, `${await writeRootCommit(gitdir)}\n`);
}

/** The empty commit that every store starts from. Its bytes are part of the format. */
export function writeRootCommit(gitdir: string): Promise<string> {
  return writeObjects(gitdir, async (put) => {
    const tree = await put.tree(new Uint8Array());
    const author = { name: "lerim", email: "lerim@localhost" };
    return put.commit({ tree, parents: [], message: "Start a lerim store", author, time: 1_000_000_000_000 });
  });
}

import fs from "node:fs";
import { dirname } from "node:path";
import { init, type PromiseFsClient, writeBlob, writeCommit, writeObject } from "isomorphic-git";
import { replaceFile, statOf, syncFolder } from "../files.js";
import { blobId } from "./blob-id.js";
import type { Identity, Repository } from "./repository.js";

export const BRANCH = "main";

/** Past this many, blobs go into one pack: loose, each would cost a file and two syncs. */
const MOST_LOOSE_BLOBS = 64;

function makeFolder(path: string): void {
  fs.mkdirSync(path);
  syncFolder(dirname(path));
}

/** The file system as isomorphic-git sees it: its own writes are in place and unsynced. */
const durable: PromiseFsClient = {
  promises: {
    readFile: async (path: string, options?: BufferEncoding) => fs.readFileSync(path, options),
    writeFile: async (path: string, content: Uint8Array | string) => {
      if (!statOf(dirname(path))) makeFolder(dirname(path));
      replaceFile(path, content);
    },
    mkdir: async (path: string) => makeFolder(path),
    stat: async (path: string) => {
      // A crash of another program can leave an empty object, which isomorphic-git would take for a whole one.
      const found = statOf(path);
      if (found?.isFile() && found.size === 0) fs.unlinkSync(path);
      return fs.statSync(path);
    },
    lstat: fs.promises.lstat,
    readdir: fs.promises.readdir,
    readlink: fs.promises.readlink,
    rmdir: fs.promises.rmdir,
    symlink: fs.promises.symlink,
    unlink: fs.promises.unlink,
  },
};

/** Creates a repository at `gitdir` whose one commit is the root that all stores share. */
export async function createRepository(gitdir: string): Promise<void> {
  await init({ fs: durable, dir: dirname(gitdir), gitdir, defaultBranch: BRANCH });
  // Its own settings assume a file system without letter case or symlinks.
  const ignorecase = statOf(`${gitdir}/head`) !== undefined;
  const core = `repositoryformatversion = 0\n\tfilemode = false\n\tbare = false\n\tlogallrefupdates = true`;
  replaceFile(`${gitdir}/config`, `[core]\n\t${core}\n\tignorecase = ${ignorecase}\n`);
  replaceFile(`${gitdir}/refs/heads/${BRANCH}`, `${await writeRootCommit(gitdir)}\n`);
}

/** The empty commit that every store starts from. Its bytes are part of the format. */
export async function writeRootCommit(gitdir: string): Promise<string> {
  const tree = await putTree(gitdir, new Uint8Array());
  const author = { name: "lerim", email: "lerim@localhost" };
  return putCommit(gitdir, { tree, parents: [], message: "Start a lerim store", author, time: 1_000_000_000_000 });
}

export async function putBlobs({ git, commonDir }: Repository, contents: readonly Uint8Array[]): Promise<string[]> {
  if (contents.length <= MOST_LOOSE_BLOBS) {
    return Promise.all(contents.map((blob) => writeBlob({ fs: durable, gitdir: commonDir, blob })));
  }
  const stream = contents.flatMap((bytes) => [Buffer.from(`blob\ndata ${bytes.length}\n`), bytes]);
  await git.bytes(["fast-import", "--quiet", "--depth=0"], { input: Buffer.concat(stream) });
  return contents.map(blobId);
}

export function putTree(gitdir: string, object: Uint8Array): Promise<string> {
  return writeObject({ fs: durable, gitdir, type: "tree", format: "content", object });
}

export interface NewCommit {
  tree: string;
  parents: string[];
  message: string;
  author: Identity;
  time: number;
}

export function putCommit(gitdir: string, { tree, parents, message, author, time }: NewCommit): Promise<string> {
  const signature = { ...author, timestamp: Math.floor(time / 1000), timezoneOffset: 0 };
  const commit = { tree, parent: parents, message: `${message}\n`, author: signature, committer: signature };
  return writeCommit({ fs: durable, gitdir, commit });
}

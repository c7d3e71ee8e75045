import { MAX_FILE_BYTES } from "../../model/record/limits.js";
import type { Git } from "./run.js";

/** The bytes of each blob that git has and that is within the size limit. */
export async function readBlobs(git: Git, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  if (!ids.length) return blobs;
  const sizes = await git.text(["cat-file", "--batch-check"], { input: [...new Set(ids)].join("\n") });
  const wanted = sizes
    .split("\n")
    .map((line) => line.split(" "))
    .filter(([, type, size]) => type === "blob" && Number(size) <= MAX_FILE_BYTES);
  const output = await git.bytes(["cat-file", "--batch", "--buffer"], {
    input: wanted.map(([id]) => `${id}\n`).join(""),
  });
  let offset = 0;
  for (const [id, , size] of wanted) {
    const start = output.indexOf(10, offset) + 1;
    blobs.set(id, output.subarray(start, start + Number(size)));
    offset = start + Number(size) + 1;
  }
  return blobs;
}

/** The regular files below `folder` in a commit, each with its blob, by their path after `prefix`. */
export async function filesInCommit(
  git: Git,
  commit: string,
  prefix: string,
  folder: string,
): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const line of await git.list(["ls-tree", "-r", "-z", commit, "--", prefix + folder])) {
    const tab = line.indexOf("\t");
    if (line.startsWith("100")) files.set(line.slice(tab + 1 + prefix.length), line.slice("100644 blob ".length, tab));
  }
  return files;
}

/** The paths at which `filesInCommit` may differ between two commits, each with its blob in the first, if it has one. */
export async function filesBefore(
  git: Git,
  commits: [from: string, to: string],
  prefix: string,
  folder: string,
): Promise<Map<string, string | null>> {
  const fields = await git.list([
    "diff-tree",
    "-r",
    "-z",
    "--no-renames",
    "--relative",
    ...commits,
    "--",
    prefix + folder,
  ]);
  const files = new Map<string, string | null>();
  for (let i = 0; i < fields.length; i += 2) {
    const [mode, , blob] = fields[i].split(" ");
    files.set(fields[i + 1].slice(prefix.length), mode.startsWith(":100") ? blob : null);
  }
  return files;
}

/** The bytes of one blob, whatever its size. */
export function readBlob(git: Git, id: string): Promise<Buffer> {
  return git.bytes(["cat-file", "blob", id]);
}

/** A file's text in a commit, less its last line break; null when it is not there. `path` is from where git runs. */
export function textInCommit(git: Git, commit: string, path: string): Promise<string | null> {
  return git.ask(["cat-file", "blob", `${commit}:./${path}`]);
}

/** The id of a file's blob in a commit; null when it is not there. `path` is from where git runs. */
export function blobInCommit(git: Git, commit: string, path: string): Promise<string | null> {
  return git.ask(["rev-parse", `${commit}:./${path}`]);
}

/** The files and folders at the top of a commit. */
export function namesInCommit(git: Git, commit: string): Promise<string[]> {
  return git.list(["ls-tree", "-z", "--name-only", commit]);
}

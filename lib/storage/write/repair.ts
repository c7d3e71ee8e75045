import { join } from "node:path";
import { currentCopy } from "../copy/copies.js";
import { linkObjects } from "../copy/mirror.js";
import { filesBelow, readText, removeFile, statOf } from "../files.js";
import { commitFiles } from "../git/commit.js";
import { writeRootCommit } from "../git/objects.js";
import type { Repository } from "../git/repository.js";
import { isShared, readForCommit, TOP_FILES } from "./hand-edits.js";
import { queuedWrites } from "./queue.js";

const EARLIER_HEADS_TRIED = 20;

async function isWhole({ git }: Repository, ...commits: string[]): Promise<boolean> {
  return (await git.attempt(["rev-list", "--objects", "--quiet", ...commits, "--"])).status === 0;
}

/** Where the branch stood before, latest first. The log is read as a file, since git refuses a broken branch's. */
function earlierHeads({ commonDir, ref }: Repository, copy: string | null): string[] {
  const logged = readText(join(commonDir, "logs", ref ?? ""))?.match(/^[0-9a-f]{40}/gm) ?? [];
  const copied = copy && readText(join(copy, ".git", ref ?? ""))?.trim();
  return [...logged.slice(-EARLIER_HEADS_TRIED).reverse(), ...(copied ? [copied] : [])];
}

/**
 * Mends a repository whose HEAD needs an object that is gone: from the safety copy, or else by committing the files
 * on top of the last whole commit. Says whether it had to. The caller holds the lock.
 */
export async function repairHistory(repository: Repository): Promise<boolean> {
  const { git, location, ref, head, commonDir } = repository;
  if (!ref || head?.length !== 40 || (await isWhole(repository, "--no-walk", head))) return false;
  // Git fails for other causes too, and only a missing object calls for this.
  const { stderr } = await git.attempt(["rev-list", "--objects", "--quiet", "--no-walk", head, "--"]);
  if (!/bad (tree )?object|missing \w+ object|failed to traverse/i.test(stderr) || /denied/.test(stderr)) return false;
  const { root, environment } = location;
  const copy = currentCopy(location);
  if (copy) linkObjects(join(copy, ".git"), commonDir);
  if (await isWhole(repository, head)) {
    environment.note(`The history of ${root} had lost git objects. They are back from the safety copy.`);
    return true;
  }
  let base = await writeRootCommit(commonDir);
  for (const earlier of [...earlierHeads(repository, copy), "@{upstream}"]) {
    if (!(await isWhole(repository, earlier))) continue;
    base = await git.text(["rev-parse", earlier]);
    break;
  }
  await git.bytes(["update-ref", "-m", "lerim", ref, base]);
  repository.head = base;
  removeFile(join(repository.gitDir, "index"));
  await git.bytes(["read-tree", base]);
  const queued = new Set(queuedWrites(root).flatMap(({ files }) => files.map(({ path }) => path)));
  const paths = [...TOP_FILES, ...filesBelow(join(root, "memory")).map((path) => `memory/${path}`)].filter(
    (path) => isShared(path) && !queued.has(path) && statOf(join(root, path)),
  );
  await commitFiles(repository, readForCommit(root, paths).changes, "Recover from the files");
  await git.ask(["reflog", "expire", "--stale-fix", "--expire=never", "--expire-unreachable=never", "--all"]);
  environment.note(
    `The history of ${root} had lost git objects, and is repaired from the files. No memory is lost; the commits after ${base.slice(0, 7)} are now one.`,
  );
  return true;
}

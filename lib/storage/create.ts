import fs from "node:fs";
import { join } from "node:path";
import { messageOf } from "../model/error.js";
import { counted } from "../model/plain-text.js";
import { CARDS } from "../model/records.js";
import { ensureFolder, remove, statOf, syncFolder, temporaryPath } from "./files.js";
import { commitFiles } from "./git/commit.js";
import { createRepository } from "./git/objects.js";
import { openRepository, type Repository } from "./git/repository.js";
import type { FileChange } from "./git/tree.js";
import { readForCommit } from "./hand-edits.js";
import { setHidden } from "./layout.js";
import { pendingNotes } from "./queue.js";
import { hasOwnRepository, type Site } from "./site.js";
import { layTemplate, templateFiles } from "./template.js";

/** Marks a repository whose first files are not committed yet, so that a killed creation is taken up again. */
const UNFINISHED = "lerim-unfinished";

/** The store's own repository, created first if need be. The caller holds the lock. */
export async function ensureRepository(site: Site): Promise<Repository> {
  if (!hasOwnRepository(site)) await placeRepository(site);
  const repository = await openRepository(site);
  const marker = join(repository.gitDir, UNFINISHED);
  const unfinished = statOf(marker) !== undefined || !repository.head || !statOf(join(site.root, "lerim.json"));
  try {
    setHidden(site, true);
  } catch (error) {
    // An agent's sandbox makes the project's .git read-only. Each write tries again.
    if (unfinished) site.environment.note(`Could not hide the store from the project yet: ${messageOf(error)}`);
  }
  if (unfinished && !repository.obstacle) {
    await layTemplate(site);
    await commitFirstFiles(repository);
    remove(marker);
  }
  return repository;
}

/** Builds a repository aside and moves it in whole. `prepare` may fill it first. */
export async function placeRepository(site: Site, prepare?: (gitDir: string) => void): Promise<void> {
  const aside = temporaryPath(ensureFolder(site.root, "workspace"));
  try {
    await createRepository(aside);
    fs.writeFileSync(join(aside, UNFINISHED), "");
    prepare?.(aside);
    fs.renameSync(aside, join(site.root, ".git"));
    syncFolder(site.root);
  } finally {
    remove(aside);
  }
}

/** Commits the template, and adopts whatever memory was there before the repository was. */
async function commitFirstFiles(repository: Repository): Promise<void> {
  const { root, environment } = repository.site;
  const contents = (paths: string[]): FileChange[] => {
    const { changes, held } = readForCommit(
      root,
      paths.filter((path) => statOf(join(root, path))),
    );
    for (const { path, cause } of held) environment.note(`${join(root, path)} ${cause}, so it was left out of git.`);
    return changes;
  };
  await commitFiles(repository, contents([...templateFiles().keys(), ...CARDS]), "Create the store");

  const queued = new Set(pendingNotes(root).flatMap((note) => note.files.map((file) => file.path)));
  const found = await repository.git.list([
    "ls-files",
    "-z",
    "--others",
    "--cached",
    "--exclude-standard",
    "--",
    "memory",
  ]);
  const adopted = contents(found.filter((path) => !path.endsWith(".gitkeep") && !queued.has(path)));
  const files = counted(adopted.length, "existing file");
  if (adopted.length && (await commitFiles(repository, adopted, `Adopt ${files}`))) {
    environment.note(`Adopted ${files} in ${root}, unchanged; it is now a git repository.`);
  }
}

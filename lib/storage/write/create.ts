import fs from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../model/error.js";
import { CARDS } from "../../model/record/names.js";
import { counted } from "../../model/text/plain-text.js";
import { ensureFolder, remove, statOf, syncFolder, temporaryPath } from "../files.js";
import { commitFiles } from "../git/commit.js";
import { createRepository } from "../git/objects.js";
import { openRepository, type Repository } from "../git/repository.js";
import type { FileChange } from "../git/tree.js";
import { setHidden } from "../location/layout.js";
import { hasOwnRepository, type StoreLocation } from "../location/store-location.js";
import { readForCommit } from "./hand-edits.js";
import { publish } from "./publish.js";
import { queuedWrites } from "./queue.js";
import { layTemplate, templateFiles } from "./template.js";

/** Marks a repository whose first files are not committed yet, so that a killed creation is taken up again. */
const UNFINISHED = "lerim-unfinished";

/** The store's own repository, created first if need be. The caller holds the lock. */
export async function ensureRepository(location: StoreLocation): Promise<Repository> {
  // npm does not read the project's info/exclude. The store's allow-list keeps this file out of git.
  const npmignore = join(location.root, ".npmignore");
  if (location.scope === "project" && !statOf(npmignore))
    await publish(location.root, [{ path: ".npmignore", text: "*\n" }]);
  if (!hasOwnRepository(location)) await placeRepository(location, ".git");
  const repository = await openRepository(location);
  const marker = join(repository.gitDir, UNFINISHED);
  const unfinished = statOf(marker) !== undefined || !repository.head || !statOf(join(location.root, "lerim.json"));
  try {
    setHidden(location, true);
  } catch (error) {
    // An agent's sandbox makes the project's .git read-only. Each write tries again.
    if (unfinished) location.environment.note(`Could not hide the store from the project yet: ${messageOf(error)}`);
  }
  if (unfinished && !repository.obstacle) {
    await layTemplate(location);
    await commitFirstFiles(repository);
    remove(marker);
  }
  return repository;
}

/** Builds a repository aside and moves it whole to `path` in the store. `prepare` may fill it first. */
export async function placeRepository(
  location: StoreLocation,
  path: string,
  prepare?: (gitDir: string) => Promise<void>,
): Promise<void> {
  const aside = temporaryPath(ensureFolder(location.root, "workspace"));
  try {
    await createRepository(aside);
    fs.writeFileSync(join(aside, UNFINISHED), "");
    await prepare?.(aside);
    fs.renameSync(aside, join(location.root, path));
    syncFolder(location.root);
  } finally {
    remove(aside);
  }
}

/** Commits the template, and adopts whatever memory was there before the repository was. */
async function commitFirstFiles(repository: Repository): Promise<void> {
  const { root, environment } = repository.location;
  const contents = (paths: string[]): FileChange[] => {
    const { changes, held } = readForCommit(
      root,
      paths.filter((path) => statOf(join(root, path))),
    );
    for (const { path, cause } of held) environment.note(`${join(root, path)} ${cause}, so it was left out of git.`);
    return changes;
  };
  await commitFiles(repository, contents([...templateFiles().keys(), ...CARDS]), "Create the store");

  const queued = new Set(queuedWrites(root).flatMap((write) => write.files.map((file) => file.path)));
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

import fs from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { ensureFolder, filesBelow, publishFile, readText, statOf, syncFolder } from "./files.js";

/** The files of a new store. In the package, `_gitignore` stands for `.gitignore`, which npm would drop. */
export function templateFiles(): Map<string, Buffer> {
  const folder = fileURLToPath(new URL("../../.lerim-template", import.meta.url));
  return new Map(filesBelow(folder).map((path) => [path.replace(/^_/, "."), fs.readFileSync(join(folder, path))]));
}

/** Adds the template's files where they are missing. */
export function layTemplate(root: string): void {
  const scratch = ensureFolder(root, "workspace");
  const files = templateFiles();
  const ignore = join(root, ".gitignore");
  // The earlier Lerim's ignore file hides memory/ and lets its keys through.
  if (statOf(ignore) && !readText(ignore)?.includes("!/memory/")) fs.renameSync(ignore, `${ignore}.earlier`);
  for (const [path, content] of files) {
    const folder = ensureFolder(root, posix.dirname(path));
    if (!statOf(join(root, path)) && publishFile(join(root, path), content, scratch)) syncFolder(folder);
  }
  ensureFolder(root, "index");
}

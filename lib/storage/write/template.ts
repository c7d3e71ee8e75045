import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ensureFolder, filesBelow, readText, statOf } from "../files.js";
import { FORMAT, type Settings, type StoreLocation } from "../location/store-location.js";
import { publish } from "./publish.js";

/** The files of a new store. In the package, `_gitignore` stands for `.gitignore`, which npm would drop. */
export function templateFiles(): Map<string, Buffer> {
  const folder = fileURLToPath(new URL("../../.lerim-template", import.meta.url));
  return new Map(filesBelow(folder).map((path) => [path.replace(/^_/, "."), fs.readFileSync(join(folder, path))]));
}

/** Adds the template's files where they are missing. */
export async function layTemplate({ root, scope }: StoreLocation): Promise<void> {
  const ignore = join(root, ".gitignore");
  // The earlier Lerim's ignore file hides memory/ and lets its keys through.
  if (statOf(ignore) && !readText(ignore)?.includes("!/memory/")) fs.renameSync(ignore, `${ignore}.earlier`);
  const files = templateFiles();
  const personal: Settings = { format: FORMAT, personal: true };
  if (scope === "global") files.set("lerim.json", Buffer.from(`${JSON.stringify(personal)}\n`));
  await publish(
    root,
    [...files].map(([path, content]) => ({ path, text: content.toString() })),
  );
  ensureFolder(root, "index");
}

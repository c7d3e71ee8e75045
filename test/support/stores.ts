import fs from "node:fs";
import { dirname } from "node:path";
import { tempProject } from "./project.js";

export async function withClaims(...claims) {
  const project = tempProject();
  const store = await project.open();
  for (const claim of claims) await store.remember(claim);
  return project;
}

/** The bodies of the live memories, sorted, through the library. */
export async function bodies(project, options) {
  return (await (await project.open(options)).list()).map(({ body }) => body).sort();
}

/** What `use` makes a newly opened store say on stderr. */
export async function notesOf(project, use) {
  const notes = [];
  await use(await project.open({ onNote: (note) => notes.push(note) }));
  return notes.join("\n");
}

/** Every byte below a folder, in files and in the objects of each repository there. */
export function bytesBelow(project, folder) {
  if (!project.has(folder)) return "";
  const paths = fs.readdirSync(project.path(folder), { recursive: true }).map((path) => project.path(folder, path));
  const objects = (gitDir) => project.git("--git-dir", gitDir, "cat-file", "--batch-all-objects", "--batch");
  return paths
    .filter((path) => fs.lstatSync(path).isFile())
    .map((path) => path + (path.endsWith(".git/HEAD") ? objects(dirname(path)) : fs.readFileSync(path, "latin1")))
    .join("\n");
}

export function copyBytes(project) {
  return bytesBelow(project, ".git/lerim");
}

import fs from "node:fs";
import { dirname } from "node:path";
import { seeded } from "../bench/corpus.js";

const FOLDERS = ["learnings", "decisions", "learnings/a", "learnings/a/b", "decisions/c"];

/** A memory's file. Each has the same size as every other. */
export function noteFile(id, value) {
  const [name, digits] = [`a${String(id).padStart(11, "0")}`, String(value).padStart(7, "0")];
  return `---\nid: ${name}\ncreated: 2024-01-01T00:00:00Z\n---\n\nThe gauge ${name} reads ${digits}.\n`;
}

function noteFiles(project) {
  const top = project.path(".lerim/memory");
  const paths = fs.existsSync(top) ? fs.readdirSync(top, { recursive: true }) : [];
  return paths
    .filter((path) => path.endsWith(".md"))
    .sort()
    .map((path) => `${top}/${path}`);
}

/** What the files say, read without lerim. */
export function bodiesOnDisk(project) {
  return noteFiles(project)
    .map((path) => /The gauge.*/.exec(fs.readFileSync(path, "utf8"))[0])
    .sort();
}

/** The things that a person, an editor or git does to a store, each by name. */
export function handChanges(project, seed) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const folder = () => project.path(".lerim/memory", pick(FOLDERS));
  const commits = [];
  let count = 0;
  const place = (path) => {
    fs.mkdirSync(dirname(path), { recursive: true });
    return path;
  };
  const add = () => fs.writeFileSync(place(`${folder()}/n${++count}.md`), noteFile(count, count));
  const withFile = (change) => () => (noteFiles(project).length ? change(pick(noteFiles(project))) : add());
  const withFolder = (change) => () => {
    const path = folder();
    if (fs.existsSync(path)) change(path);
  };
  const edited = (path) => fs.readFileSync(path, "utf8").replace(/\d{7}\./, `${String(++count).padStart(7, "0")}.`);
  const editInPlace = (path) => {
    const { atime, mtime } = fs.statSync(path);
    fs.writeFileSync(path, edited(path), { flag: "r+" });
    fs.utimesSync(path, atime, mtime);
  };
  const replaceByCopy = (path) => {
    const aside = project.path(`../aside-${++count}`);
    fs.renameSync(path, aside);
    fs.cpSync(aside, path, { recursive: true });
    withFile(editInPlace)();
  };
  const changes = {
    add,
    addSeveral: () => Array.from({ length: 4 }, add),
    editInPlace: withFile(editInPlace),
    editTwice: withFile((path) => [path, path].forEach(editInPlace)),
    saveByRename: withFile((path) => {
      fs.writeFileSync(`${path}~`, edited(path));
      fs.renameSync(`${path}~`, path);
    }),
    rename: withFile((path) => fs.renameSync(path, place(`${folder()}/r${++count}.md`))),
    remove: withFile((path) => fs.rmSync(path)),
    renameFolder: withFolder((path) => {
      const other = path.includes("memory/learnings") ? "decisions" : "learnings";
      fs.renameSync(path, place(project.path(".lerim/memory", other, `f${++count}`)));
    }),
    removeFolder: withFolder((path) => fs.rmSync(path, { recursive: true })),
    replaceFolder: withFolder(replaceByCopy),
    replaceStore: () => replaceByCopy(project.path(".lerim")),
    removeIndex: () => project.remove(".lerim/index"),
    commit: () => commits.push(project.inStore.commitAll()),
    checkout: () => {
      commits.push(project.inStore.commitAll());
      project.inStore.git("checkout", "-q", pick(commits));
    },
  };
  /** Makes one change, and names it. */
  return () => {
    const name = pick([...Object.keys(changes), "editInPlace", "editInPlace", "addSeveral"]);
    changes[name]();
    return name;
  };
}

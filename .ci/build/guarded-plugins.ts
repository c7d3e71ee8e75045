// Plugins that name other code. Each fails the build when what it names is gone, rather than do nothing.
import type { Plugin } from "rolldown";

const isFile = (id: string, file: string): boolean => id.replaceAll("\\", "/").endsWith(`/${file}`);

/** Edits the source of the module whose path ends in `file`. */
export function patch(file: string, edits: Record<string, string>): Plugin {
  return {
    name: `patch ${file}`,
    transform(code, id) {
      if (!isFile(id, file)) return null;
      return Object.entries(edits).reduce((text, [from, to]) => {
        if (!text.includes(from)) this.error(`${file} no longer holds: ${from}`);
        return text.replace(from, () => to);
      }, code);
    },
    buildEnd: requireFiles([file], "a patch"),
  };
}

/** Stands in for packages, each with the CommonJS source given. */
export function substitute(sources: Record<string, string>): Plugin {
  const idOf = (name: string): string => `\0${name}.cjs`;
  const byId = new Map(Object.entries(sources).map(([name, source]) => [idOf(name), source]));
  return {
    name: "substitute",
    resolveId: (name) => (byId.has(idOf(name)) ? idOf(name) : null),
    load: (id) => byId.get(id),
    buildEnd(error) {
      const ids = new Set(this.getModuleIds());
      const unused = Object.keys(sources).filter((name) => !ids.has(idOf(name)));
      if (!error && unused.length) this.error(`Nothing imports the stand-in for ${unused.join(", ")}.`);
    },
  };
}

/** Makes a chunk of each group's files and what they import. A module joins the first group that needs it. */
export function chunkGroups(filesByName: Record<string, string[]>): Plugin {
  const groups = Object.entries(filesByName).map(([name, files], place, all) => ({
    name,
    test: (id: string) => files.some((file) => isFile(id, file)),
    priority: all.length - place,
  }));
  return {
    name: "chunk groups",
    outputOptions: (options) => ({ ...options, codeSplitting: { groups } }),
    buildEnd: requireFiles(Object.values(filesByName).flat(), "a chunk group"),
  };
}

function requireFiles(files: string[], user: string): Plugin["buildEnd"] {
  return function (error) {
    const ids = [...this.getModuleIds()];
    const missing = files.filter((file) => !ids.some((id) => isFile(id, file)));
    if (!error && missing.length) this.error(`Not in the bundle, but named by ${user}: ${missing.join(", ")}.`);
  };
}

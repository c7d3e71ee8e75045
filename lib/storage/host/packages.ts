import fs from "node:fs";
import { join, posix } from "node:path";

const MANIFESTS = [
  "package.json",
  "deno.json",
  "Gemfile",
  "Cargo.toml",
  "pyproject.toml",
  "go.mod",
  "pom.xml",
  "build.gradle",
  "build.gradle.kts",
  "composer.json",
  "mix.exs",
  "pubspec.yaml",
  "Package.swift",
  "setup.py",
];

/** The nearest folder at or above `path`, short of the project's root, that has a manifest of its own. */
export function packageOf(worktree: string, path: string): string | null {
  for (
    let folder = path.replace(/(^|\/)node_modules(\/.*|$)/, "");
    folder && folder !== ".";
    folder = posix.dirname(folder)
  ) {
    if (MANIFESTS.some((name) => fs.existsSync(join(worktree, folder, name)))) return folder;
  }
  return null;
}

import { dirname, join } from "node:path";
import { LerimError } from "../../model/error.js";
import { MAX_FILE_BYTES } from "../../model/record/limits.js";
import { CARDS } from "../../model/record/names.js";
import type { CatalogHolder } from "../digest/catalog.js";
import { readText, statOf } from "../files.js";
import type { Environment } from "./environment.js";

export const FORMAT = 1;

/** Names the reset or conversion that is under way. */
export const UNDER_WAY = "workspace/under-way";

export type Scope = "project" | "global";

/** Where one store is, or will be after its first write. */
export interface StoreLocation extends CatalogHolder {
  readonly environment: Environment;
  readonly scope: Scope;
}

/** The settings that a team shares in `lerim.json`. */
export interface Settings {
  format?: number;
  layout?: string;
  /** Marks a global store, so that its remote is never joined to a project's. */
  personal?: boolean;
}

/** The folder that holds a project's store. */
export function projectFolder(location: StoreLocation): string {
  return dirname(location.root);
}

/** A folder is not enough to count as a store: the global one also holds pages and the list of projects. */
export function storeExists(location: StoreLocation): boolean {
  return ["memory", "lerim.json", ".git", ...CARDS].some((name) => statOf(join(location.root, name)));
}

export function hasOwnRepository(location: StoreLocation): boolean {
  return statOf(join(location.root, ".git")) !== undefined;
}

/** Refuses a store written by a later lerim. Settings that cannot be read block nothing. */
export function readSettings(location: StoreLocation): Settings {
  const path = join(location.root, "lerim.json");
  const defaults = (cause: string): Settings => {
    location.environment.note(`${path} ${cause}; using the default settings.`);
    return {};
  };
  if ((statOf(path)?.size ?? 0) > MAX_FILE_BYTES) return defaults(`is larger than ${MAX_FILE_BYTES / 1024 / 1024} MB`);
  const text = readText(path) ?? "{}";
  let settings: Settings;
  try {
    settings = JSON.parse(text) ?? {};
  } catch {
    return defaults("is not valid JSON");
  }
  const format = settings.format ?? FORMAT;
  if (typeof format === "object" || Number.isNaN(Number(format)))
    return defaults('has a "format" that is not a number');
  if (Number(format) > FORMAT) {
    throw new LerimError(
      "store-too-new",
      `${location.root} has format ${settings.format}; this lerim reads ${FORMAT}.`,
      {
        hint: "Upgrade lerim.",
      },
    );
  }
  return settings;
}

import { join } from "node:path";
import { MAX_FILE_BYTES } from "../../model/record/limits.js";
import { CARDS } from "../../model/record/names.js";
import { withUnixLineEnds } from "../../model/text/markdown.js";
import { readText, statOf } from "../../storage/files.js";
import type { Scope } from "../../storage/location/store-location.js";
import { masked } from "../core/present.js";
import type { Session } from "../core/session.js";

/** A page that a person writes and lerim only reads. */
export interface Card {
  name: string;
  scope: Scope;
  path: string;
  text: string;
}

export function cards({ locations, environment }: Session): Card[] {
  return locations.flatMap(({ root, scope }) =>
    CARDS.flatMap((name) => {
      const path = join(root, name);
      const stat = statOf(path);
      if (stat && (!stat.isFile() || stat.size > MAX_FILE_BYTES)) {
        environment.note(`Skipped ${path}: a card must be a regular file of at most 1 MB, not a symlink.`);
        return [];
      }
      const text = withUnixLineEnds(readText(path) ?? "").trim();
      return text ? [{ name, scope, path, text: masked(text) }] : [];
    }),
  );
}

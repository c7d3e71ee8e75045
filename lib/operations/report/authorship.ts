import type { Act } from "../../model/report/data.js";
import type { History } from "../../storage/git/history.js";
import { creditsOf } from "../../storage/git/log.js";
import { historyGit } from "../../storage/git/run.js";
import type { StoreLocation } from "../../storage/location/store-location.js";

type Credit = Omit<Act, "at">;

export interface Authorship {
  /** Who wrote the first version of a file. */
  writer(file: { path: string; record: object }): string | undefined;
  /** The commit that changed one of these files at a time; empty for a change that is not committed. */
  change(paths: readonly string[], time: number): Credit;
}

/** Names people only where git can tell. Whoever imported a text did not write it. */
export async function authorship(location: StoreLocation, history: History): Promise<Authorship> {
  const ids = new Set([...history.paths()].flatMap((path) => history.versions(path).map(({ commit }) => commit)));
  const credits = ids.size ? await creditsOf(historyGit(location).git, [...ids]) : new Map<string, Credit>();
  return {
    writer({ path, record }) {
      const credit = credits.get(history.versions(path)[0]?.commit);
      const isImported =
        /^import\b/i.test(credit?.why ?? "") || ("source" in record && String(record.source).startsWith("import:"));
      return isImported ? undefined : credit?.author;
    },
    change(paths, time) {
      const version = paths.flatMap((path) => history.versions(path)).findLast((made) => made.time === time);
      return (version && credits.get(version.commit)) ?? {};
    },
  };
}

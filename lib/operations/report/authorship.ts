import type { Act } from "../../model/report/data.js";
import type { History } from "../../storage/git/history.js";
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
  const credits = ids.size ? await creditsOf(location, [...ids]) : new Map<string, Credit>();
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

async function creditsOf(location: StoreLocation, ids: readonly string[]): Promise<Map<string, Credit>> {
  const { git } = historyGit(location);
  const [shallow, lines] = await Promise.all([
    git.ask(["rev-parse", "--is-shallow-repository"]),
    git.list(["log", "--no-walk", "-z", "--format=%H%n%P%n%aN%n%s", "--stdin"], { input: `${ids.join("\n")}\n` }),
  ]);
  const credits = new Map<string, Credit>();
  for (const line of lines) {
    const [id, parents, author, why] = line.split("\n");
    // The oldest commit of a shallow clone seems to add every file.
    if (parents || shallow !== "true") credits.set(id, { author, why });
  }
  return credits;
}

import type { ReportEntry } from "../../model/report/data.js";
import { readHistory } from "../../storage/git/history.js";
import { describeCommits } from "../../storage/git/revision.js";
import { historyGit } from "../../storage/git/run.js";
import type { StoreLocation } from "../../storage/location/store-location.js";
import type { Entry } from "../../storage/snapshot/entry.js";

type File = Pick<Entry, "path" | "blob" | "modified">;

/** Tells who added a file and who last edited it. No earlier text is read, so none can be published. */
export async function authorship(
  location: StoreLocation,
  publish: (text: string) => string,
): Promise<(file: File) => Pick<ReportEntry, "author" | "edited">> {
  const history = await readHistory(location);
  const ids = new Set([...history.paths()].flatMap((path) => history.versions(path).map(({ commit }) => commit)));
  const commits = await describeCommits(historyGit(location).git, [...ids]);
  const authorOf = (commit: string): string => publish(commits.get(commit)?.author ?? "");
  return ({ path, blob, modified }) => {
    const versions = history.versions(path);
    if (!versions.length) return {};
    const [first, last] = [versions[0], versions[versions.length - 1]];
    const author = authorOf(first.commit);
    if (last.blob !== blob) return { author, edited: { at: modified } };
    return first.blob === blob ? { author } : { author, edited: { at: last.time, author: authorOf(last.commit) } };
  };
}

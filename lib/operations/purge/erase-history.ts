import { recordTypeAt, stemOf } from "../../model/format/paths.js";
import { Eraser, type Erasure, type Version } from "../../model/purge/eraser.js";
import { PURGED, withoutQuotes } from "../../model/purge/quotes.js";
import type { Marker } from "../../model/record/records.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { binary } from "../../storage/git/folder.js";
import type { Repository } from "../../storage/git/repository.js";
import { fromBinary, type PastCommit, type Remake, remakeCommits } from "../../storage/git/rewrite.js";
import { type Past, readPast } from "./past.js";

// What a commit becomes depends only on the markers and on its own ancestors, so that every clone makes the same one.

interface Known {
  marked: ReadonlySet<string>;
  quotes: ReadonlySet<string>;
}

const NONE: ReadonlySet<string> = new Set();

/** The first set itself where nothing is new to it, which is nearly always. */
function union(first: ReadonlySet<string> = NONE, ...others: Iterable<string>[]): ReadonlySet<string> {
  const added = others.flatMap((other) => (other === first ? [] : [...other].filter((item) => !first.has(item))));
  return added.length ? new Set([...first, ...added]) : first;
}

/** The ids that the markers among these paths stand for. */
export function markedBy(paths: readonly string[]): string[] {
  return paths.filter((path) => recordTypeAt(path) === "purge").map((path) => stemOf(path).slice(0, 12));
}

/** Memories come before the tombstones and keepings that quote them. */
function memoriesFirst<T extends { path: string }>(files: readonly T[]): T[] {
  const rank = ({ path }: T): number => (recordTypeAt(path) === "memory" ? 0 : 1);
  return files.toSorted((a, b) => rank(a) - rank(b));
}

/** What some markers erase from a history, and from the files that follow it. It changes nothing itself. */
export class Erasing {
  readonly remakes: Remake[] = [];
  readonly #eraser: Eraser;
  readonly #erasures = new Map<string, Erasure | null>();
  readonly #owners = new Map<string, string>();
  readonly #known = new Map<string, Known>();
  readonly #remade = new Set<string>();
  #quotes = NONE;

  constructor(markers: readonly Marker[], past: Past) {
    this.#eraser = new Eraser(markers, sha1Hex);
    for (const commit of past.commits) this.#visit(commit, past);
  }

  /** What becomes of files that are not committed, where the markers of the ids in `marked` stand already. */
  ofFiles(versions: readonly Version[], marked: ReadonlySet<string>): Map<string, Erasure> {
    const erasures = new Map<string, Erasure>();
    for (const version of memoriesFirst(versions)) {
      const erasure = this.#erase(version, { marked, quotes: this.#quotes }, this.#owners.get(version.path));
      if (erasure) erasures.set(version.path, erasure);
    }
    return erasures;
  }

  /** The text without the pieces of anything erased so far. */
  scrubbed(text: string): string {
    return withoutQuotes(text, this.#quotes);
  }

  #erase(version: Version, known: Known, follows?: string): Erasure | null {
    const key = version.blob + version.path;
    // A version keeps its fate, also where a merge brings it in after the marker.
    const erasure = this.#erasures.has(key)
      ? this.#erasures.get(key)
      : this.#eraser.erase(version, { ...known, follows });
    this.#erasures.set(key, erasure ?? null);
    if (erasure?.owner) this.#owners.set(version.path, erasure.owner);
    if (erasure?.quotes) this.#quotes = union(this.#quotes, erasure.quotes);
    return erasure ?? null;
  }

  #visit(commit: PastCommit, past: Past): void {
    const [first, ...others] = commit.parents.map((id) => this.#known.get(id) as Known);
    const added = commit.changes.filter(({ after }) => after).map(({ path }) => path);
    const known: Known = {
      marked: union(first?.marked, ...others.map(({ marked }) => marked), markedBy(added)),
      quotes: union(first?.quotes, ...others.map(({ quotes }) => quotes)),
    };
    const remake: Remake = { commit, message: commit.message, removed: [], files: [] };
    let [erased, gone] = [0, 0];
    for (const change of memoriesFirst(commit.changes)) {
      const { path, rawPath, mode, before, after } = change;
      const earlier = this.#erasures.get(before + path);
      const version = past.versionOf(change);
      const erasure = version && this.#erase(version, known, earlier?.owner);
      const content = erasure ? erasure.bytes : after;
      if (content) remake.files.push({ rawPath, mode, content });
      else remake.removed.push(rawPath);
      for (const { path, text } of erasure?.closings ?? [])
        remake.files.push({ rawPath: path, mode: "100644", content: Buffer.from(text) });
      if (erasure?.quotes) known.quotes = union(known.quotes, erasure.quotes);
      if (erasure) erased++;
      if (!content && (!before || earlier?.bytes === null)) gone++;
    }
    this.#known.set(commit.id, known);

    // A commit that did nothing else is about the purged record, in whatever words.
    if (gone && gone === commit.changes.length && commit.parents.length < 2) remake.message = `${PURGED}\n`;
    else if (known.quotes.size) {
      const message = fromBinary(commit.message);
      const scrubbed = withoutQuotes(message, known.quotes);
      if (scrubbed !== message) remake.message = binary(scrubbed);
    }
    if (!erased && remake.message === commit.message && !commit.parents.some((id) => this.#remade.has(id))) return;
    this.#remade.add(commit.id);
    this.remakes.push(remake);
  }
}

/**
 * Writes the history of each tip without what the markers erase, and maps the tips to their successors. No ref moves.
 * A commit with nothing to erase in it or before it keeps its id.
 */
export async function eraseHistory(
  { git }: Pick<Repository, "git">,
  tips: readonly string[],
  markers: readonly Marker[],
): Promise<Map<string, string>> {
  const remakes = markers.length ? new Erasing(markers, await readPast(git, tips)).remakes : [];
  const successors = await remakeCommits(git, remakes);
  return new Map(tips.map((tip) => [tip, successors.get(tip) ?? tip]));
}

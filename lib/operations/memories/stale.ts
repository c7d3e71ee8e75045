import { posix } from "node:path";
import { findRuns, fingerprintOf, linesOf } from "../../model/record/fingerprint.js";
import type { Citation } from "../../model/record/records.js";
import type { Git } from "../../storage/git/run.js";
import { projectLines } from "../../storage/host/project-files.js";
import { byAge, type Entry, isMemory } from "../../storage/snapshot/entry.js";
import { type Cited, type Memory, present } from "../core/present.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";

const MOST_FILES_SEARCHED = 2000;
/** Code of fewer characters than this, such as `return 3;`, turns up in other files by chance. */
const SHORTEST_TRACED = 12;

/** Checks citations against the project's files, reading each file and asking git each question once. */
class CodeCheck {
  readonly #session: Session;
  readonly #files = new Map<string, string[] | null>();
  readonly #candidates = new Map<string, Promise<string[] | null>>();

  constructor(session: Session) {
    this.#session = session;
  }

  #lines(path: string): string[] | null {
    if (!this.#files.has(path)) this.#files.set(path, projectLines(this.#session.worktree, path));
    return this.#files.get(path) ?? null;
  }

  async #git(): Promise<Git> {
    return new (await import("../../storage/git/run.js")).Git(this.#session.environment, this.#session.worktree);
  }

  async #textAt(commit: string, path: string): Promise<string | null> {
    return (await import("../../storage/git/blobs.js")).textInCommit(await this.#git(), commit, path);
  }

  /** The files that changed since a commit, or with none all files; null when git cannot tell. */
  #changedSince(commit: string): Promise<string[] | null> {
    const ask = async (): Promise<string[]> => {
      const { filesChangedSince } = await import("../../storage/git/tracked-files.js");
      return filesChangedSince(await this.#git(), commit || null);
    };
    if (!this.#candidates.has(commit))
      this.#candidates.set(
        commit,
        ask().catch(() => null),
      );
    return this.#candidates.get(commit) as Promise<string[] | null>;
  }

  async check(citation: Citation): Promise<Pick<Cited, "state" | "now">> {
    const lines = this.#lines(citation.path);
    const starts = startsIn(lines, citation);
    if (starts.includes(citation.from ?? 1)) return { state: "unchanged" };
    const copies = Number(/^[0-9a-f]+-(\d+)/.exec(citation.fingerprint)?.[1] ?? 1);
    if (starts.length >= copies) return movedTo(citation.path, starts, citation);

    const commit = /\.([0-9a-f]{12})$/.exec(citation.fingerprint)?.[1] ?? "";
    const changed = commit ? await this.#changedSince(commit) : null;
    // Without the commit, a copy that was always there cannot be told from a move, so only a lost file is looked for.
    const candidates = changed ?? (lines ? [] : ((await this.#changedSince("")) ?? []));
    const likeness = (path: string): number =>
      Number(posix.basename(path) === posix.basename(citation.path)) +
      Number(posix.extname(path) === posix.extname(citation.path));
    // Beside a file that is still there, `a.ts.orig` and `a.ts~` are its old text.
    const likely = candidates
      .filter((path) => !path.startsWith(".lerim/") && !(lines && path.startsWith(citation.path)))
      .sort((a, b) => likeness(b) - likeness(a));
    for (const path of likely.slice(0, MOST_FILES_SEARCHED)) {
      const found = startsIn(this.#lines(path), citation);
      if (!found.length || (lines && isSlight(this.#lines(path) ?? [], found[0], citation))) continue;
      const before = changed && (await this.#textAt(commit, path));
      const gained = found.length - (before ? startsIn(linesOf(`${before}\n`), citation).length : 0);
      const renamed = !lines && gained > 0 && found.includes(citation.from ?? 1);
      if (renamed || starts.length + gained >= copies) return movedTo(path, found, citation);
    }
    return { state: lines ? "changed" : "gone" };
  }
}

function movedTo(path: string, starts: number[], { from }: Citation): Pick<Cited, "state" | "now"> {
  const distance = (start: number): number => Math.abs(start - (from ?? 1));
  return { state: "moved", now: `${path}:${starts.reduce((a, b) => (distance(b) < distance(a) ? b : a))}` };
}

function isSlight(lines: string[], start: number, { from, to }: Citation): boolean {
  const run = from === null || to === null ? lines : lines.slice(start - 1, start + to - from);
  return run.join("").replace(/\s/g, "").length < SHORTEST_TRACED;
}

function startsIn(lines: string[] | null, { from, to, fingerprint }: Citation): number[] {
  if (!lines) return [];
  if (from === null || to === null) return fingerprint.startsWith(fingerprintOf(lines)) ? [1] : [];
  return findRuns(lines, to - from + 1, fingerprint);
}

/** Gives each presented memory that cites the project's code its `stale` mark. */
export async function markStale(
  session: Session,
  entries: readonly Entry[],
  memories: readonly Memory[],
): Promise<void> {
  const code = new CodeCheck(session);
  for (const [i, entry] of entries.entries()) {
    const { cites, scope } = memories[i];
    if (!cites || scope !== "project" || !isMemory(entry)) continue;
    for (const [n, citation] of entry.record.cites.entries()) Object.assign(cites[n], await code.check(citation));
    memories[i].stale = cites.some(({ state }) => state === "changed" || state === "gone");
  }
}

/** The live memories whose cited code has changed or gone. */
export async function stale(session: Session): Promise<Memory[]> {
  const [snapshot] = await view({ ...session, locations: [session.target] });
  const entries = snapshot.timeline.citing
    .flatMap((id) => snapshot.get(id) ?? [])
    .filter(({ live }) => live)
    .sort(byAge);
  const memories = entries.map(present);
  await markStale(session, entries, memories);
  return memories.filter((memory) => memory.stale);
}

import type { Git } from "./run.js";

export interface Commit {
  id: string;
  /** When it was authored. */
  time: number;
  author: string;
}

const SHOW = ["log", "--no-walk", "-z", "--format=%H %at %aN"];

function commitOf(line: string): Commit {
  const [id, seconds, ...name] = line.split(" ");
  return { id, time: Number(seconds) * 1000, author: name.join(" ") };
}

export async function describeCommits(git: Git, ids: readonly string[]): Promise<Map<string, Commit>> {
  const lines = ids.length ? await git.list([...SHOW, "--stdin"], { input: `${ids.join("\n")}\n` }) : [];
  return new Map(lines.map(commitOf).map((commit) => [commit.id, commit]));
}

/** The one commit that a user's text names; null when git knows none, or there is no repository. */
export async function findCommit(git: Git, revision: string): Promise<Commit | null> {
  if (/^[-^]|\.\.|\0/.test(revision)) return null;
  const line = await git.ask([...SHOW, `${revision}^{commit}`, "--"]).catch(() => null);
  return line ? commitOf(line.replace(/\0$/, "")) : null;
}

import type { Git } from "./run.js";

/** One file's difference from a commit's first parent. */
export interface Change {
  path: string;
  /** The path's bytes, one a character, which need not be UTF-8. */
  rawPath: string;
  mode: string;
  before: string | null;
  after: string | null;
}

export interface PastCommit {
  id: string;
  parents: string[];
  /** Its author, committer and encoding lines, and its message: bytes, one a character. */
  signature: string;
  message: string;
  changes: Change[];
}

/** A commit to make in place of another. Its files are given as they differ from its first parent's. */
export interface Remake {
  commit: PastCommit;
  message: string;
  removed: string[];
  files: { rawPath: string; mode: string; content: string | Uint8Array }[];
}

export function fromBinary(bytes: string): string {
  return Buffer.from(bytes, "latin1").toString();
}

/** Every commit that the tips reach, parents first. With `hereOnly`, just those that touch the folder where git runs. */
export async function readCommits(git: Git, tips: readonly string[], hereOnly = false): Promise<PastCommit[]> {
  if (!tips.length) return [];
  const variables = { GIT_NO_REPLACE_OBJECTS: "1" };
  const ask = async (args: string[], lines: readonly string[]): Promise<string> =>
    (await git.bytes(args, { input: `${lines.join("\n")}\n`, variables })).toString("latin1");
  const order = ["rev-list", "--topo-order", "--reverse", "--parents", "--stdin", ...(hereOnly ? ["--", "."] : [])];
  const graph = (await ask(order, tips)).split("\n").flatMap((line) => (line ? [line.split(" ")] : []));
  if (!graph.length) return [];
  const diff = ["diff-tree", "--stdin", "-r", "-z", "--root", "--no-renames", ...(hereOnly ? ["--relative"] : [])];
  const [objects, differences] = await Promise.all([
    ask(
      ["cat-file", "--batch", "--buffer"],
      graph.map(([id]) => id),
    ),
    ask(
      diff,
      graph.map((ids) => ids.slice(0, 2).join(" ")),
    ),
  ]);

  const commits = new Map<string, PastCommit>();
  let at = 0;
  for (const [id, ...parents] of graph) {
    const start = objects.indexOf("\n", at) + 1;
    const end = start + Number(objects.slice(at, start).split(" ")[2]);
    const [head, ...paragraphs] = objects.slice(start, end).split("\n\n");
    const signature = head
      .split("\n")
      .filter((line) => /^(author|committer|encoding) /.test(line))
      .join("\n");
    commits.set(id, { id, parents, signature, message: paragraphs.join("\n\n"), changes: [] });
    at = end + 1;
  }
  const words = differences.split("\0");
  const blob = (id: string): string | null => (/^0+$/.test(id) ? null : id);
  let commit: PastCommit | undefined;
  for (let i = 0; i < words.length; i++) {
    if (words[i].startsWith(":")) {
      const [, mode, before, after] = words[i].split(" ");
      const rawPath = words[++i];
      commit?.changes.push({ path: fromBinary(rawPath), rawPath, mode, before: blob(before), after: blob(after) });
    } else commit = commits.get(words[i]);
  }
  return [...commits.values()];
}

/** fast-import needs a branch to build on. It is dropped again before anything is written. */
const SCRATCH = "refs/lerim/rewriting";

function quoted(rawPath: string): string {
  return `"${rawPath.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

const BATCH = 1000;

/** Writes the commits, given parents first, and maps each old id to its new one. No ref moves. */
export async function remakeCommits(
  git: Git,
  remakes: readonly Remake[],
  onShare?: (share: number) => void,
): Promise<Map<string, string>> {
  const successors = new Map<string, string>();
  for (let start = 0; start < remakes.length; start += BATCH) {
    const batch = remakes.slice(start, start + BATCH);
    for (const [i, id] of (await importCommits(git, batch, successors)).entries())
      successors.set(batch[i].commit.id, id);
    onShare?.(successors.size / remakes.length);
  }
  return successors;
}

async function importCommits(
  git: Git,
  remakes: readonly Remake[],
  earlier: ReadonlyMap<string, string>,
): Promise<string[]> {
  const marks = new Map(remakes.map(({ commit }, i) => [commit.id, `:${i + 1}`]));
  const data = (bytes: string): string => `data ${bytes.length}\n${bytes}`;
  const lines = remakes.flatMap(({ commit: { id, parents, signature }, message, removed, files }) => [
    ...(parents.length ? [] : [`reset ${SCRATCH}`]),
    `commit ${SCRATCH}\nmark ${marks.get(id)}\n${signature}\n${data(message)}`,
    ...parents.map((parent, i) => `${i ? "merge" : "from"} ${marks.get(parent) ?? earlier.get(parent) ?? parent}`),
    ...removed.map((path) => `D ${quoted(path)}`),
    ...files.map(({ rawPath, mode, content }) =>
      typeof content === "string"
        ? `M ${mode} ${content} ${quoted(rawPath)}`
        : `M ${mode} inline ${quoted(rawPath)}\n${data(Buffer.from(content).toString("latin1"))}`,
    ),
    "",
  ]);
  const ending = [
    ...[...marks.values()].map((mark) => `get-mark ${mark}`),
    `reset ${SCRATCH}\nfrom ${"0".repeat(remakes[0].commit.id.length)}\n\ndone\n`,
  ];
  const settings = ["-c", "core.ignorecase=false", "-c", "pack.compression=1"];
  const output = await git.text([...settings, "fast-import", "--quiet", "--done", "--date-format=raw-permissive"], {
    input: Buffer.from([...lines, ...ending].join("\n"), "latin1"),
    // Otherwise glibc hands memory back to the system, and asks for it again, for every object.
    variables: {
      GIT_NO_REPLACE_OBJECTS: "1",
      MALLOC_TRIM_THRESHOLD_: `${2 ** 26}`,
      MALLOC_MMAP_THRESHOLD_: `${2 ** 24}`,
    },
  });
  return output.split("\n");
}

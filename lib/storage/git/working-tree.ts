import type { StoreLocation } from "../location/store-location.js";
import { historyGit } from "./run.js";

export interface Uncommitted {
  /** Relative to the store. */
  path: string;
  change: "added" | "edited" | "deleted";
}

export interface WorkingTree {
  branch: string | null;
  upstream: string | null;
  /** Against the upstream as last fetched; null without one. */
  ahead: number | null;
  behind: number | null;
  uncommitted: Uncommitted[];
}

/** What `git status` says of the store's files; null where there is no repository. It takes no lock. */
export async function readWorkingTree(location: StoreLocation): Promise<WorkingTree | null> {
  const { git, prefix } = historyGit(location);
  const status = [
    "--no-optional-locks",
    "status",
    "--porcelain=v2",
    "-z",
    "--branch",
    "--untracked-files=all",
    "--no-renames",
  ];
  const output = await git.ask([...status, "--", prefix || "."]).catch(() => null);
  if (output === null) return null;
  const lines = output.split("\0");
  const header = (name: string): string | null =>
    lines
      .find((line) => line.startsWith(`# branch.${name} `))
      ?.split(" ")
      .slice(2)
      .join(" ") ?? null;
  const [ahead, behind] = header("ab")
    ?.split(" ")
    .map((count) => Math.abs(Number(count))) ?? [null, null];
  const uncommitted = lines.flatMap((line): Uncommitted[] => {
    const fieldsBeforePath = { "1": 8, u: 10, "?": 1 }[line[0]];
    if (!fieldsBeforePath) return [];
    const fields = line.split(" ");
    const path = fields.slice(fieldsBeforePath).join(" ");
    const change = line[0] === "?" || fields[1][0] === "A" ? "added" : fields[1].includes("D") ? "deleted" : "edited";
    return [{ path: prefix ? path.slice(path.indexOf(prefix) + prefix.length) : path, change }];
  });
  const branch = header("head");
  return { branch: branch === "(detached)" ? null : branch, upstream: header("upstream"), ahead, behind, uncommitted };
}

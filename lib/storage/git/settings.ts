import { join } from "node:path";
import type { StoreLocation } from "../location/store-location.js";
import { type Git, projectGit } from "./run.js";

const READ = ["-z", "--get-regexp", "^(user|remote|branch|lerim)\\."];
const PROJECT_SCOPES = ["local", "worktree"];

function pairOf(entry: string): [string, string] {
  return entry.split("\n", 2) as [string, string];
}

/** The user, remote, branch and lerim settings of a store's repository. Unless it names its own user, that is the project's. */
export async function storeSettings(
  location: StoreLocation,
  git: Git,
  commonDir: string,
): Promise<Map<string, string>> {
  // One process reads both: it runs in the project, where `includeIf` is judged, and includes the store's file last.
  const both =
    location.scope === "project" &&
    (await projectGit(location).attempt([
      "-c",
      `include.path=${join(commonDir, "config")}`,
      "config",
      "--show-scope",
      ...READ,
    ]));
  // Git exits with 1 where no setting matches.
  if (!both || both.status > 1) return new Map(((await git.ask(["config", ...READ])) ?? "").split("\0").map(pairOf));
  return new Map(
    Array.from(both.stdout.toString().matchAll(/([^\0]*)\0([^\0]*)\0/g))
      .filter(([, scope, entry]) => !PROJECT_SCOPES.includes(scope) || entry.startsWith("user."))
      .map(([, , entry]) => pairOf(entry)),
  );
}

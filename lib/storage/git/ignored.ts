import { dirname } from "node:path";
import { addTo, cached } from "../../model/lists.js";
import type { Environment } from "../location/environment.js";
import { findCheckout } from "../location/locate.js";
import { Git, gitFailure } from "./run.js";

/** The files below `folder` that git ignores, each asked of its own repository. A rule that ignores `folder` itself does not count. */
export async function ignoredBelow(
  environment: Environment,
  folder: string,
  files: readonly string[],
): Promise<Set<string>> {
  const roots = new Map<string, string | null>();
  const byRoot = new Map<string, string[]>();
  for (const file of files) {
    const root = cached(roots, dirname(file), () => findCheckout(dirname(file))?.root ?? null);
    if (root) addTo(byRoot, root, file);
  }
  const ignored = new Set<string>();
  for (const [root, paths] of byRoot) {
    const args = ["check-ignore", "-z", "--stdin"];
    const result = await new Git(environment, root, { GIT_LITERAL_PATHSPECS: "0" }).attempt(args, {
      input: (root.length < folder.length ? [folder, ...paths] : paths).join("\0"),
    });
    if (result.status > 1) throw gitFailure(args, result);
    const found = result.stdout.toString().split("\0").filter(Boolean);
    if (!found.includes(folder)) for (const path of found) ignored.add(path);
  }
  return ignored;
}

import { usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import { isTracked, type Layout, layoutForWriting } from "../../storage/location/layout.js";
import { settle } from "../../storage/location/settle.js";
import { hasOwnRepository, readSettings, type Scope } from "../../storage/location/store-location.js";
import type { Session } from "../core/session.js";
import { withRepository } from "../core/write.js";
import type { IgnoreLine } from "../setup/ignore-lines.js";
import type { Pulled } from "../sharing/pull.js";

export interface InitOptions {
  /** Keep memory in the project's own commits. */
  tracked?: boolean;
  /** A remote to name and pull from. What the store has already is merged, never replaced. */
  from?: string;
  /** Bring back a store that was deleted, or that a reset set aside. What was written since stays. */
  restore?: boolean;
  /** Erase the copy of such a store, and create nothing. */
  dropCopy?: boolean;
}

export interface Initialized {
  status: "created" | "converted" | "exists" | "restored" | "dropped";
  path: string;
  scope: Scope;
  layout: Layout;
  /** With `tracked`: the files that the project will now share. */
  shared?: string[];
  /** With `tracked`: the lines added to the project's ignore files. */
  ignored?: IgnoreLine[];
  /** With `from`: what came. */
  pulled?: Pulled;
}

/** Creates the store now instead of at its first write. */
export async function init(
  session: Session,
  { tracked, from, restore, dropCopy }: InitOptions = {},
): Promise<Initialized> {
  if (tracked && from !== undefined)
    throw usageError("A tracked store has no remote of its own.", hint`Give ${flag("tracked")} or ${flag("from")}.`);
  if ([tracked || from !== undefined, restore, dropCopy].filter(Boolean).length > 1)
    throw usageError(
      "These flags ask for different things.",
      hint`Give ${flag("restore")} or ${flag("drop-copy")} alone.`,
    );
  if (tracked) {
    const result = await (await import("../sharing/track.js")).track(session);
    const { addIgnoreLines, missingIgnoreLines } = await import("../setup/ignore-lines.js");
    const ignored = missingIgnoreLines(session.worktree, "tracked");
    addIgnoreLines(session.worktree, ignored);
    return { ...result, ignored };
  }
  const location = session.target;
  readSettings(location);
  const place = { path: location.root, scope: location.scope };
  if (restore || dropCopy) {
    const { dropCopies, restoreStore } = await import("./restore-store.js");
    await (restore ? restoreStore : dropCopies)(location);
    return {
      status: restore ? "restored" : "dropped",
      ...place,
      layout: (await isTracked(location)) ? "tracked" : "own",
    };
  }
  await settle(location, "write");
  const own = { status: hasOwnRepository(location) ? "exists" : "created", ...place, layout: "own" } as const;
  if (from !== undefined) {
    await (await import("../sharing/remote.js")).joinRemote(session, from);
    return { ...own, pulled: await (await import("../sharing/pull.js")).pull(session) };
  }
  if ((await layoutForWriting(location)) === "tracked") return { status: "exists", ...place, layout: "tracked" };
  await withRepository(location, async () => {});
  return own;
}

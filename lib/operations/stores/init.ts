import { usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import { type Layout, layoutForWriting } from "../../storage/location/layout.js";
import { hasOwnRepository, readSettings, type Scope } from "../../storage/location/store-location.js";
import type { Session } from "../core/session.js";
import { withRepository } from "../core/write.js";
import type { Pulled } from "../sharing/pull.js";

export interface InitOptions {
  /** Keep memory in the project's own commits. */
  tracked?: boolean;
  /** A remote to name and pull from. What the store has already is merged, never replaced. */
  from?: string;
}

export interface Initialized {
  status: "created" | "converted" | "exists";
  path: string;
  scope: Scope;
  layout: Layout;
  /** With `tracked`: the files that the project will now share. */
  shared?: string[];
  /** With `from`: what came. */
  pulled?: Pulled;
}

/** Creates the store now instead of at its first write. */
export async function init(session: Session, { tracked, from }: InitOptions = {}): Promise<Initialized> {
  if (tracked && from !== undefined)
    throw usageError("A tracked store has no remote of its own.", hint`Give ${flag("tracked")} or ${flag("from")}.`);
  if (tracked) return (await import("../sharing/track.js")).track(session);
  const location = session.target;
  readSettings(location);
  const place = { path: location.root, scope: location.scope };
  const own = { status: hasOwnRepository(location) ? "exists" : "created", ...place, layout: "own" } as const;
  if (from !== undefined) {
    await (await import("../sharing/remote.js")).joinRemote(session, from);
    return { ...own, pulled: await (await import("../sharing/pull.js")).pull(session) };
  }
  if ((await layoutForWriting(location)) === "tracked") return { status: "exists", ...place, layout: "tracked" };
  await withRepository(location, async () => {});
  return own;
}

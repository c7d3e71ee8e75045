import { usageError } from "../model/error.js";
import { type Layout, layoutForWriting } from "../storage/layout.js";
import { hasOwnRepository, readSettings, type Scope } from "../storage/site.js";
import type { Session } from "./session.js";
import type { Pulled } from "./sharing/pull.js";
import { withRepository } from "./write.js";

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
    throw usageError("A tracked store has no remote of its own.", "Give --tracked or --from.");
  if (tracked) return (await import("./sharing/track.js")).track(session);
  const site = session.target;
  readSettings(site);
  const place = { path: site.root, scope: site.scope };
  const own = { status: hasOwnRepository(site) ? "exists" : "created", ...place, layout: "own" } as const;
  if (from !== undefined) {
    await (await import("./sharing/remote.js")).joinRemote(session, from);
    return { ...own, pulled: await (await import("./sharing/pull.js")).pull(session) };
  }
  if ((await layoutForWriting(site)) === "tracked") return { status: "exists", ...place, layout: "tracked" };
  await withRepository(site, async () => {});
  return own;
}

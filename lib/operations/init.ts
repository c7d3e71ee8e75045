import { type Layout, layoutForWriting, setHidden } from "../storage/layout.js";
import { hasOwnRepository, readSettings, type Scope } from "../storage/site.js";
import type { Session } from "./session.js";
import { withRepository } from "./write.js";

export interface Initialized {
  status: "created" | "exists";
  path: string;
  scope: Scope;
  layout: Layout;
}

/** Creates the store now instead of at its first write. */
export async function init({ target: site }: Session): Promise<Initialized> {
  readSettings(site);
  const place = { path: site.root, scope: site.scope };
  if ((await layoutForWriting(site)) === "tracked") return { status: "exists", ...place, layout: "tracked" };
  const existed = hasOwnRepository(site);
  await withRepository(site, async () => setHidden(site, true));
  return { status: existed ? "exists" : "created", ...place, layout: "own" };
}

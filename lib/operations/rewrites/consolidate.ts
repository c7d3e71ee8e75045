import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { isCertain, type Pair, presentPair, rewritesIn } from "./pairs.js";
import type { Rewrite } from "./rewrites.js";

export interface Consolidated {
  applied: boolean;
  /** How many memories were live before. */
  live: number;
  closes: Pair[];
  /** Both stay live until a person decides. */
  mayReplace: Pair[];
}

/** Runs the rewrite rule over one store, to find pairs that came by pull, import or hand edit. With `apply`, closes them in one commit. */
export async function consolidate(
  session: Session,
  { apply = false }: { apply?: boolean } = {},
): Promise<Consolidated> {
  const [before] = await view({ ...session, locations: [session.target] });
  const live = before.memories().filter((entry) => entry.live).length;
  // The rule runs before the lock is taken, since it can take seconds.
  const found = rewritesIn(before);
  const report = (rewrites: Rewrite[]): Consolidated => ({
    applied: apply,
    live,
    closes: rewrites.filter(isCertain).map(presentPair),
    mayReplace: rewrites.filter((rewrite) => !isCertain(rewrite)).map(presentPair),
  });
  if (!apply || !found.some(isCertain)) return report(found);

  const [{ write }, { closeRewritten }] = await Promise.all([
    import("../core/write.js"),
    import("./close-rewritten.js"),
  ]);
  const within = (snapshot: Snapshot, rewrites: Rewrite[]): Rewrite[] =>
    rewrites.flatMap(({ older, newer, verdict }) => {
      const pair = { older: snapshot.get(older.id), newer: snapshot.get(newer.id), verdict };
      return pair.older && pair.newer ? [pair as Rewrite] : [];
    });
  const { plan, snapshot } = await write(session.target, ({ snapshot }) => {
    const rewrites = within(snapshot, found).filter(({ older, newer }) => older.live && newer.live);
    return { rewrites, ...closeRewritten(snapshot, rewrites) };
  });
  return report(within(snapshot, plan.rewrites));
}

import { type RefChanges, setRefs } from "../../storage/git/refs.js";
import type { Repository } from "../../storage/git/repository.js";
import { followRewrite, takeBackDropped } from "./dropped.js";
import { type Exchange, type ExchangeOptions, type Fetched, sharedTips } from "./exchange.js";
import { mergeIn } from "./merge.js";

/** Brings the current branch up to these branches of the remote. One that was deleted takes nothing from the store. */
export async function catchUp(
  repository: Repository,
  exchange: Exchange,
  sources: readonly Fetched[],
  options: ExchangeOptions,
): Promise<void> {
  const { home, proposal } = exchange;
  for (const source of sources) {
    const { tip, known } = source;
    // A deleted branch keeps its mark: by that a proposal's merge is recognised, and a push is held back.
    if (!tip) continue;
    const refs: RefChanges = tip === known ? {} : { [source.seen]: tip };
    if (proposal && source === home) refs[`refs/heads/${home.local}`] = tip;
    const others = sharedTips(exchange).filter((other) => other !== tip);
    const moved =
      (source.rewritten && (await followRewrite(repository, source, others, options, refs))) ||
      (await mergeIn(repository, tip, `Merge ${source.remote}/${source.branch}`, refs));
    if (!moved) await setRefs(repository.git, refs);
  }
  if (options.resend) await takeBackDropped(repository);
}

import { SOURCE_REMOTE } from "../../storage/git/remote.js";
import { openRepository, type Repository } from "../../storage/git/repository.js";
import { withRepository } from "../core/write.js";
import { catchUp } from "./catch-up.js";
import { commitHandEdits } from "./commit.js";
import { type ExchangeOptions, fetchRemote } from "./exchange.js";
import { currentBranch, homeOf } from "./remote.js";

/** Whether the project pulls from one repository and pushes to another, as on a fork. A proposal keeps to its own remote. */
export function hasSource(repository: Repository): boolean {
  return repository.config.has(`remote.${SOURCE_REMOTE}.url`) && currentBranch(repository) === homeOf(repository);
}

/** Merges the memory of the repository that the project pulls from. Nothing is ever sent there. */
export async function mergeSource(
  opened: Repository,
  options: ExchangeOptions,
  beforeMerging: () => Promise<unknown>,
): Promise<Repository> {
  const config = new Map(opened.config).set(`branch.${homeOf(opened)}.remote`, SOURCE_REMOTE);
  const exchange = await fetchRemote({ ...opened, config }, options);
  await beforeMerging();
  await withRepository(opened.location, async (repository) => {
    await commitHandEdits(repository, options, "skip");
    await catchUp(repository, exchange, [exchange.home], options);
  });
  return openRepository(opened.location);
}

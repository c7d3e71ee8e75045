import { join } from "node:path";
import { readText, statOf } from "../files.js";
import { type Checkout, findCheckout } from "../location/locate.js";
import { projectFolder, type StoreLocation } from "../location/store-location.js";

/** Changes whenever HEAD may name another commit. Its first line changes when a shallow clone is deepened. */
export function checkoutStamp({ root, gitDir, commonDir }: Omit<Checkout, "main">): string {
  const changed = (...path: string[]): number | undefined => statOf(join(...path))?.mtimeMs;
  const head = readText(join(gitDir, "HEAD")) ?? "";
  const branch = /^ref: (.+)/.exec(head)?.[1];
  const tip =
    branch &&
    (readText(join(commonDir, branch)) ?? [
      changed(commonDir, "packed-refs"),
      changed(commonDir, "reftable"),
      changed(gitDir, "reftable"),
    ]);
  return `${root} ${changed(commonDir, "shallow")}\n${head}${tip}`;
}

/** The stamp of the repository that holds a store's history; null where only git can find that repository. */
export function historyStamp(location: StoreLocation): string | null {
  const { root } = location;
  const gitDir = join(root, ".git");
  const own = statOf(gitDir);
  if (own) return own.isDirectory() ? checkoutStamp({ root, gitDir, commonDir: gitDir }) : null;
  const checkout = findCheckout(projectFolder(location));
  return checkout && checkoutStamp(checkout);
}

import { hint, suggest } from "../../lib/model/hint.js";
import { counted } from "../../lib/model/text/plain-text.js";
import type { Incoming } from "../../lib/operations/sharing/incoming.js";
import type { Pulled } from "../../lib/operations/sharing/pull.js";
import type { Pushed } from "../../lib/operations/sharing/push.js";
import { changeLines } from "./change-text.js";
import { type StoreChoice, shellHint } from "./hints.js";
import { abridged, mayReplaceLines } from "./render.js";

export function committedLines(committed: Pushed["committed"]): string[] {
  return abridged(committed.map(({ change, path }) => `committed ${change} ${path}`));
}

const SETTLE = hint`Settle contested claims with ${suggest("supersede", ["<loser>", "<winner>"])}; ${suggest("check")} pairs them up.`;

function incomingLines(incoming: Incoming, choice: StoreChoice): string[] {
  return [
    ...changeLines(incoming),
    ...incoming.mayReplace.flatMap((pair) => mayReplaceLines(pair, choice)),
    ...(incoming.contested.length ? [shellHint(SETTLE, choice)] : []),
  ];
}

export function pushedLines(
  { committed, merged, commits, replaced, url, branch }: Pushed,
  choice: StoreChoice,
): string[] {
  const outcome = commits ? `Pushed ${counted(commits, "commit")} to` : "Nothing new for";
  return [
    ...committedLines(committed),
    ...(merged ? incomingLines(merged, choice) : []),
    `${outcome} ${url}, branch ${branch}.`,
    ...(replaced.length
      ? [
          `Replaced the history of ${replaced.join(", ")} there, without the purged text. The remote's tags, pull requests, forks and caches are out of reach: ask its host to remove the old commits.`,
        ]
      : []),
  ];
}

export function pulledLines(pulled: Pulled, choice: StoreChoice): string[] {
  const { committed, returned, url, branch } = pulled;
  const changes = incomingLines(pulled, choice);
  return [
    ...committedLines(committed),
    ...changes,
    ...(returned
      ? [`The proposal ${returned.proposal} ${returned.merged ? "was merged" : "was not merged"}; back on ${branch}.`]
      : []),
    ...(returned?.leftOut.length
      ? [
          `These did not get in, and stay on the local branch ${returned.proposal}:`,
          ...returned.leftOut.map((path) => `  ${path}`),
        ]
      : []),
    `${changes.length ? "Pulled from" : "No changes to memory from"} ${url}, branch ${branch}.`,
  ];
}

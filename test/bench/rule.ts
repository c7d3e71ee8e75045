import { readData } from "./data.js";
import { judge, ownPairs, type Pair } from "./pairs.js";
import { printTable } from "./timing.js";

/** Runs the rewrite rule over two sets of model-labelled pairs. */
export async function rule() {
  printTable(
    ["Rewrite rule", "Wrongly closed", "Closed", "Closed or flagged", "Flagged needlessly", "Duplicates found"],
    [measure("Software", readData("rewrite-pairs.jsonl")), measure("Other fields, and traps", ownPairs())],
  );
}

function measure(name: string, pairs: Pair[]) {
  const share = (want: Pair["want"], ...verdicts: string[]) => {
    const wanted = pairs.filter((pair) => pair.want === want);
    return `${wanted.filter((pair) => verdicts.includes(judge(pair.old, pair.new))).length} of ${wanted.length}`;
  };
  return [
    name,
    share("keep", "replaces", "duplicate"),
    share("close", "replaces"),
    share("close", "replaces", "may-replace"),
    share("keep", "may-replace"),
    share("duplicate", "duplicate"),
  ];
}

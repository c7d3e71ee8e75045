import fs from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../support/sandbox.js";

/** The public data sets, which are not part of this repository. */
export const DATA = process.env.LERIM_BENCH_DATA ?? join(REPOSITORY, "../shared/data");

export function readData(path) {
  const text = fs.readFileSync(join(DATA, path), "utf8");
  return path.endsWith(".jsonl")
    ? text
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
    : JSON.parse(text);
}

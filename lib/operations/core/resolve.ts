import { LerimError, usageError } from "../../model/error.js";
import { flag, hint, suggest } from "../../model/hint.js";
import { oneLine } from "../../model/text/plain-text.js";
import { iso } from "../../model/time/time.js";
import type { Entry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { masked, nameOf, present } from "./present.js";

const CANDIDATES_NAMED = 10;

function refusePurged(snapshots: readonly Snapshot[], prefix: string): void {
  for (const { purges, at, by } of snapshots.flatMap(({ timeline }) => [...timeline.purges.values()])) {
    if (prefix && purges.startsWith(prefix))
      throw new LerimError("purged", `${purges} was purged at ${iso(at)} by ${masked(oneLine(by, 80))}.`, {
        hint: "Its text is erased, and cannot be brought back.",
      });
  }
}

/** The one record that an id, a unique prefix of one, or a file's name or path stands for. */
export function resolve(snapshots: readonly Snapshot[], reference: string): Entry {
  if (typeof reference !== "string" || !reference.trim())
    throw usageError("The id is empty.", hint`Run ${suggest("search", ["<words>"])} to find it.`);
  const prefix = reference
    .trim()
    .toLowerCase()
    .replace(/(…|\.\.\.)$/, "");
  const file = `/${reference
    .trim()
    .replaceAll("\\", "/")
    .replace(/^(.*\/)?memory\//, "")
    .replace(/\.(md|jsonl)$/i, "")}`;
  const name = file.slice(file.lastIndexOf("/") + 1);
  const isFile = (path: string): boolean => path.includes(file) && nameOf(path) === name;
  const whole = snapshots.map((snapshot) => snapshot.get(prefix)).find(Boolean);
  if (whole) return whole;
  const found = new Map<string, Entry>();
  for (const snapshot of snapshots) {
    for (const entry of snapshot.matching((id, path) => (prefix !== "" && id.startsWith(prefix)) || isFile(path))) {
      if (!found.has(entry.id)) found.set(entry.id, entry);
    }
  }
  const [first, second] = found.values();
  if (!first) {
    refusePurged(snapshots, prefix);
    const isHabit = snapshots.some(({ timeline }) => timeline.habits.has(reference));
    throw new LerimError("unknown-memory", `No memory has the id or name "${reference}".`, {
      hint: isHabit
        ? hint`That is a habit: ${suggest("habit", [reference])} lists its readings with their ids.`
        : hint`Run ${suggest("search", ["<words>"], { all: true })} to find its id. A file that was deleted is found with ${flag("as-of")}.`,
    });
  }
  if (!second) return first;
  const listed = [...found.values()]
    .slice(0, CANDIDATES_NAMED)
    .map((entry) => `\n  ${entry.id}  ${oneLine(present(entry).title, 80)}`);
  throw new LerimError(
    "ambiguous-id",
    `"${reference}" is ambiguous: it fits ${found.size} memories.${listed.join("")}`,
    {
      hint: "Give more of the id.",
    },
  );
}

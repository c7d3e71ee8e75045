/** A claim that is said again with new situations is renewed, so that a writer can add them after the fact. */
import { covers } from "../cues/overlap.js";
import { type CompleteDraft, completeDraft } from "./draft.js";
import { DEFAULT_CONFIDENCE, DEFAULT_KIND, type Labels } from "./fields.js";
import type { MemoryRecord } from "./records.js";

type Situations = Pick<Labels, "when" | "applies" | "commands" | "pinned">;

export function addsSituations(said: Situations, known: Situations): boolean {
  return Boolean(
    (said.pinned && !known.pinned) ||
      (said.applies && !(known.applies && covers(known.applies, said.applies))) ||
      (["when", "commands"] as const).some((key) => said[key]?.some((item) => !known[key]?.includes(item))),
  );
}

/** The known memory with what `said` adds to it. */
export function renewed(known: MemoryRecord, said: CompleteDraft): CompleteDraft {
  const both = (key: "tags" | "when" | "applies" | "commands"): string[] => [
    ...(known[key] ?? []),
    ...(said[key] ?? []),
  ];
  return completeDraft({
    ...said,
    title: known.title,
    primitive: said.primitive === "learning" ? known.primitive : said.primitive,
    kind: said.kind === DEFAULT_KIND ? known.kind : said.kind,
    confidence: said.confidence === DEFAULT_CONFIDENCE ? known.confidence : said.confidence,
    tags: both("tags"),
    when: both("when"),
    applies: both("applies"),
    commands: both("commands"),
    pinned: said.pinned || known.pinned,
  });
}

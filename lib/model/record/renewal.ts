/** How labels pass on: to a claim that is said again, and from a claim to its successor. */
import { covers } from "../cues/overlap.js";
import { type CompleteDraft, completeDraft } from "./draft.js";
import { DEFAULT_KIND, FIELDS, type GivenLabels, givenLabels, type Labels } from "./fields.js";
import type { MemoryRecord } from "./records.js";
import { distinctTags } from "./tags.js";

/** The labels of `known` that saying it again changes, with their new values. Nothing is taken away. */
export function addedLabels(known: Labels, said: CompleteDraft): GivenLabels {
  const added: GivenLabels = {};
  for (const key of ["tags", "when", "commands", "applies"] as const) {
    const had = distinctTags(known[key] ?? []);
    const both = distinctTags([...had, ...(said[key] ?? [])]);
    if (both.length > had.length && !(key === "applies" && known.applies && covers(known.applies, said.applies)))
      added[key] = both;
  }
  if (said.pinned && !known.pinned) added.pinned = true;
  if (said.expires && said.expires !== known.expires) added.expires = said.expires;
  if (known.kind === DEFAULT_KIND && said.kind !== DEFAULT_KIND) added.kind = said.kind;
  // The sum must keep within the limits too.
  completeDraft({ body: said.body, ...added });
  return added;
}

/** The known memory with what `said` adds to it. */
export function renewed(known: MemoryRecord, said: CompleteDraft, given: GivenLabels): CompleteDraft {
  const { tags, when, commands, applies, ...single } = given;
  return completeDraft({
    ...said,
    title: known.title,
    primitive: said.primitive === "learning" ? known.primitive : said.primitive,
    ...inheritedLabels([known]),
    ...addedLabels(known, said),
    ...single,
  });
}

/**
 * What a successor takes from the memories that it replaces, oldest first: every item of their lists, and the rest
 * from the newest. When, where and by whom they were written does not pass on.
 */
export function inheritedLabels(replaced: readonly Labels[]): GivenLabels {
  const all = (key: "tags" | "when" | "commands" | "applies"): string[] =>
    distinctTags(replaced.flatMap((labels) => labels[key] ?? [])).slice(-(FIELDS[key].mostItems as number));
  return givenLabels({
    kind: replaced.findLast(({ kind }) => kind !== DEFAULT_KIND)?.kind,
    confidence: replaced.at(-1)?.confidence,
    tags: all("tags"),
    when: all("when"),
    commands: all("commands"),
    // One without globs held everywhere.
    applies: replaced.every(({ applies }) => applies) ? all("applies") : undefined,
    pinned: replaced.some(({ pinned }) => pinned),
  });
}

import type { SourceMemory } from "../../model/importers/source.js";
import type { CompleteDraft } from "../../model/record/draft.js";

/** A memory that is ready to import. */
export interface Arriving extends Pick<SourceMemory, "path" | "keysInFile" | "closed" | "isRule"> {
  key?: string | null;
  draft: CompleteDraft;
  /** The start of its `source`, which goes on with `@` and a hash of its text. Null for a line of JSONL. */
  origin: string | null;
}

export type Outcome = "added" | "updated" | "duplicate" | "forgotten";

export interface Planned {
  item: Arriving;
  outcome: Outcome;
  /** The memory that stands for it in the store. */
  id: string;
  created: number;
  live: boolean;
}

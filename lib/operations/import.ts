import fs from "node:fs";
import { basename } from "node:path";
import { type CompleteDraft, completeDraft } from "../model/draft.js";
import { LerimError } from "../model/error.js";
import { readImportLines } from "../model/format/import-lines.js";
import { counted } from "../model/plain-text.js";
import { textKey } from "../model/same-text.js";
import { newId } from "../storage/naming.js";
import type { Scope } from "../storage/site.js";
import { repeats, Twins } from "./duplicates.js";
import { NewFiles, subject } from "./new-files.js";
import { masked } from "./present.js";
import { type Session, userPath } from "./session.js";
import { write } from "./write.js";

const MAX_IMPORT_BYTES = 200 * 1024 * 1024;

export interface Imported {
  status: "imported" | "queued";
  scope: Scope;
  added: number;
  duplicates: number;
}

/** Adds a memory for each line of a JSONL file, in one commit. One bad line stops all of it. */
export async function importMemories(session: Session, file: string): Promise<Imported> {
  const path = userPath(session.environment, file);
  if (!fs.existsSync(path)) throw new LerimError("bad-import", `${path} does not exist.`, { hint: "Check the path." });
  if (fs.statSync(path).size > MAX_IMPORT_BYTES) {
    throw new LerimError("size", `Refused (size): ${path} is larger than 200 MB.`, { hint: "Split it." });
  }
  const drafts = readImportLines(fs.readFileSync(path)).map(({ line, draft }) => {
    try {
      return completeDraft(draft);
    } catch (error) {
      if (!(error instanceof LerimError)) throw error;
      throw new LerimError(error.code === "usage" ? "bad-import" : error.code, `Line ${line}: ${error.message}`, {
        hint: "Nothing was imported.",
      });
    }
  });
  const { plan, queued } = await write(session.target, ({ snapshot }) => {
    const out = new NewFiles(snapshot);
    const seen = new Map<string, CompleteDraft[]>();
    const stored = new Twins(snapshot);
    let clock = session.environment.now();
    for (const draft of drafts) {
      const twins = seen.get(textKey(draft.body)) ?? [];
      if (twins.some((twin) => repeats(draft, twin)) || stored.originalsOf(draft).length) continue;
      seen.set(textKey(draft.body), [...twins, draft]);
      out.memory({ ...draft, id: newId(), created: draft.created ?? clock++, source: draft.source ?? "import" });
    }
    return {
      files: out.files,
      message: subject(`Import ${counted(out.files.length, "memory", "memories")}`, masked(basename(path))),
    };
  });
  const added = plan.files.length;
  return {
    status: queued ? "queued" : "imported",
    scope: session.target.scope,
    added,
    duplicates: drafts.length - added,
  };
}

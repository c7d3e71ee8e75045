import { LerimError } from "../error.js";
import { completeDraft } from "../record/draft.js";
import { FIELDS, isEmpty, LABEL_KEYS } from "../record/fields.js";
import { MOST_EVIDENCE } from "../record/limits.js";
import type { Draft, Primitive } from "../record/records.js";
import { isWithinOneSlip } from "../text/one-slip.js";
import { isAllPrivate } from "../text/private-text.js";
import { Fault, shown } from "./fault.js";
import { readJsonLine } from "./json-line.js";
import { KeyValues } from "./key-values.js";
import { readLabel } from "./labels.js";
import { byteLines } from "./text.js";

const KEYS: readonly string[] = ["body", "title", "primitive", "created", ...LABEL_KEYS];
const HINT = 'Nothing was imported. A line looks like {"body": "We deploy on Tuesdays.", "tags": ["release"]}.';

export interface ImportLine {
  line: number;
  draft: Draft;
  closed?: { why: string; at?: number };
}

/**
 * The drafts of a JSONL file, each accepted by `completeDraft` or all private. The first bad line throws a "bad-import"
 * LerimError that names it, with the refusal itself as `cause`.
 */
export function readImportLines(bytes: Uint8Array): ImportLine[] {
  return readLines(bytes, (fields, line) => ({ line, draft: readDraft(fields), ...readClosing(fields) }));
}

export function readLines<T>(bytes: Uint8Array, read: (fields: KeyValues, line: number) => T): T[] {
  const lines: T[] = [];
  for (const [index, text] of byteLines(bytes)) {
    const line = index + 1;
    try {
      const fields = readJsonLine(text, line);
      if (fields) lines.push(read(fields, line));
    } catch (error) {
      if (!(error instanceof LerimError)) throw error;
      throw new LerimError("bad-import", `Cannot import line ${line}: ${error.message}`, {
        hint: error.hint ?? HINT,
        cause: error,
      });
    }
  }
  return lines;
}

export function readDraft(fields: KeyValues): Draft {
  refuseMisspeltKeys(fields);
  const optional = {
    title: fields.text("title"),
    primitive: fields.text("primitive")?.trim().toLowerCase() as Primitive | undefined,
    created: fields.instant("created"),
    ...Object.fromEntries(LABEL_KEYS.map((key) => [key, readLabel(fields, key, FIELDS[key])])),
  };
  const given = Object.entries(optional).filter(([, value]) => !isEmpty(value));
  const draft: Draft = { body: fields.text("body") ?? fields.missing("body"), ...Object.fromEntries(given) };
  if (!isAllPrivate(draft.body)) completeDraft(draft);
  return draft;
}

/** `closed` as `export --all` writes it. Its `by` is an id in the store that was exported, and means nothing here. */
export function readClosing(fields: KeyValues): Pick<ImportLine, "closed"> {
  const value = fields.value("closed");
  if (value === null || value === false || value === "") return {};
  const closing = value === true ? new KeyValues(fields.line("closed")) : fields.nested("closed");
  if (!closing) throw fields.fault("closed", 'must be true, or an object with "at" and "why".');
  const why = closing.text("why") ?? closing.text("reason") ?? "closed";
  if (why.length > MOST_EVIDENCE) throw fields.fault("closed", `has a reason of over ${MOST_EVIDENCE} characters.`);
  return { closed: { why, at: closing.instant("at") ?? undefined } };
}

/** Other tools' keys are ignored, but ignoring `tilte` would lose the title without a word. */
function refuseMisspeltKeys(fields: KeyValues): void {
  const keys = fields.keys();
  const absent = KEYS.filter((key) => !keys.includes(key));
  for (const key of keys) {
    const letters = key.replace(/[^a-z]/g, "").replace(/^created(at|on)$/, "created");
    const meant = absent.find((known) => isWithinOneSlip(letters, known));
    if (meant) throw new Fault(fields.line(key), `The key ${shown(key)} is not known. Did you mean "${meant}"?`);
  }
}

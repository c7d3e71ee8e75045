/** Two edits of one memory's file as one, where they do not disagree about what it says. */
import { FIELDS, isEmpty, LABEL_KEYS } from "../record/fields.js";
import { ownTitle } from "../record/own-title.js";
import type { Citation, MemoryRecord } from "../record/records.js";
import { type Amendment, amended, isSameValue } from "./amend.js";
import { FileLines } from "./file-lines.js";
import { TITLE_ORIGIN } from "./title-origin.js";

export interface MemoryFile {
  text: string;
  record: MemoryRecord;
}

/** The keys that are settled by their meaning. Any other is settled by its lines. */
/** `status` may hold another tool's word, which is no label, so it is merged as it is written. */
const LABELS = LABEL_KEYS.filter((key) => key !== "status");
const KNOWN: readonly string[] = [...LABELS, "cites", "title", TITLE_ORIGIN, "quoted_markers", "fenced_markers"];

/** The value of the side that changed it; undefined if both did, differently. */
function agreed<T>(base: T, earlier: T, later: T): { value: T } | undefined {
  if (isSameValue(later, base)) return { value: earlier };
  return isSameValue(earlier, base) || isSameValue(earlier, later) ? { value: later } : undefined;
}

/** What either side added, and what neither removed. */
function unitedItems<T>(
  base: readonly T[],
  earlier: readonly T[],
  later: readonly T[],
  nameOf: (item: T) => string,
): T[] {
  const [was, first, second] = [base, earlier, later].map(
    (items) => new Map(items.map((item) => [nameOf(item), item])),
  );
  return [...new Map([...first, ...second])]
    .filter(([name]) => !was.has(name) || (first.has(name) && second.has(name)))
    .map(([name, item]) => (isSameValue(item, was.get(name)) ? (first.get(name) as T) : item));
}

function citedPlace({ path, from, to }: Citation): string {
  return `${path}:${from}-${to}`;
}

/**
 * The file with both edits; null where they give different texts, or different values to a key that is no label.
 * Of two new values for a label that holds one, a removal stands, and otherwise the later.
 * `mergedBody` is the body to take if both changed it.
 */
export function united(base: MemoryFile, earlier: MemoryFile, later: MemoryFile, mergedBody?: string): string | null {
  const records = [base.record, earlier.record, later.record];
  const three = <T>(value: (record: MemoryRecord) => T): [T, T, T] => records.map(value) as [T, T, T];
  const body = agreed(...three(({ body }) => body))?.value ?? mergedBody;
  const title = agreed(...three(ownTitle));
  if (body === undefined || !title || records.some(({ id }) => id !== base.record.id)) return null;

  const labels: Record<string, unknown> = {};
  for (const key of LABELS) {
    const values = three((record): unknown => record[key] ?? null);
    labels[key] = FIELDS[key].mostItems
      ? unitedItems(...three((record) => (record[key] ?? []) as string[]), (item) => item)
      : (agreed(...values)?.value ?? (values.slice(1).some(isEmpty) ? null : values[2]));
  }
  const amendment: Amendment = { body, labels, cites: unitedItems(...three(({ cites }) => cites), citedPlace) };
  if (title.value !== ownTitle(later.record)) amendment.title = title.value;

  const file = new FileLines(amended(later.text, later.record, amendment));
  const [was, other] = [new FileLines(base.text), new FileLines(earlier.text)];
  for (const key of new Set([...was.keys(), ...other.keys()].filter((key) => !KNOWN.includes(key)))) {
    const lines = agreed(was.get(key), other.get(key), file.get(key));
    if (!lines) return null;
    if (!isSameValue(lines.value, file.get(key))) file.set(key, lines.value);
  }
  for (const comment of other.comments())
    if (!was.comments().includes(comment) && !file.comments().includes(comment)) file.addComment(comment);
  return file.text;
}

import { isRecordPath } from "../../model/format/paths.js";
import { addTo } from "../../model/lists.js";
import type { Keeping, MemoryRecord, Reading, Tombstone } from "../../model/record/records.js";
import { type Span, spans } from "../../model/report/data.js";
import { ROW } from "../../storage/digest/segment.js";
import type { History } from "../../storage/git/history.js";
import type { Entry } from "../../storage/snapshot/entry.js";
import { editedAt, fileAt, type OnDisk } from "../../storage/snapshot/file-at.js";
import { gitDatesOf } from "../../storage/snapshot/git-dates.js";
import { isClaim, onePerId } from "../../storage/snapshot/lazy-record.js";
import { type OldFile, readOldFiles } from "../../storage/snapshot/past.js";
import { Snapshot } from "../../storage/snapshot/snapshot.js";

type Row = Entry<MemoryRecord | Reading | Tombstone | Keeping>;

/** A record, for as long as it stood so. */
export interface Held<E = Row> extends Span {
  entry: E;
}

const ALWAYS = Number.NEGATIVE_INFINITY;

/** Follows something that can change only at the given times. Stretches in which it is undefined are left out. */
function follow<T>(
  times: readonly number[],
  at: (time: number) => T | undefined,
  isSame: (a: T, b: T) => boolean,
): Held<T>[] {
  const found: Held<T>[] = [];
  let open: Held<T> | undefined;
  for (const time of [ALWAYS, ...times.toSorted((a, b) => a - b)]) {
    const entry = at(time);
    if (open && entry !== undefined && isSame(open.entry, entry)) continue;
    if (open) open.until = time;
    open = entry === undefined ? undefined : { entry, from: time === ALWAYS ? undefined : time };
    if (open) found.push(open);
  }
  return found;
}

function rowsOf(snapshot: Snapshot): Row[] {
  return [ROW.memory, ROW.summary, ROW.reading, ROW.tombstone, ROW.keeping].flatMap((type): Row[] =>
    snapshot.rows(type),
  );
}

/** Every record of every version of every file, with the times at which `--as-of` reads that version. */
export async function heldRecords(snapshot: Snapshot, history: History, now: number): Promise<Held[]> {
  const rows = new Map<string, Row[]>();
  const onDisk = new Map<string, OnDisk>();
  for (const row of rowsOf(snapshot)) {
    const { path, blob, modified } = row;
    addTo(rows, blob + path, row);
    onDisk.set(path, { blob, modified });
  }
  const old = new Map<string, OldFile>();
  const files = [...new Set([...onDisk.keys(), ...history.paths()])].filter(isRecordPath).flatMap((path) => {
    const [versions, disk] = [history.versions(path), onDisk.get(path)];
    for (const { blob, time } of versions) if (blob && blob !== disk?.blob) old.set(blob + path, { path, blob, time });
    const last = versions.at(-1);
    const times = [...versions.map(({ time }) => time), last && disk ? editedAt(last, disk, now) : now];
    const keyAt = (time: number): string | undefined => {
      const blob = fileAt(versions, disk, time, now)?.blob;
      return blob ? blob + path : undefined;
    };
    return follow(times, keyAt, Object.is);
  });
  const { location } = snapshot;
  const earlier = new Snapshot(location, await readOldFiles(location, [...old.values()]), gitDatesOf(history));
  // A purge may not have reached every copy of the history.
  for (const row of rowsOf(earlier)) if (!snapshot.timeline.purges.has(row.id)) addTo(rows, row.blob + row.path, row);
  return files.flatMap(({ entry: key, ...span }) => (rows.get(key) ?? []).map((entry) => ({ ...span, entry })));
}

/** The versions of each memory and reading, in order. A file that only moved gives no new one. */
export function claimVersions(records: readonly Held[]): Held<Entry>[][] {
  const byId = new Map<string, Held<Entry>[]>();
  for (const held of records) if (isClaim(held.entry.type)) addTo(byId, held.entry.id, held as Held<Entry>);
  const said = ({ record, created }: Entry): string =>
    JSON.stringify({ ...record, created, archived: null, titleLine: null, bodyLine: null });
  return [...byId.values()].map((all) =>
    all.length === 1
      ? all
      : follow(
          all.flatMap(({ from, until }) => [from ?? [], until ?? []].flat()),
          (time) => onePerId(all.filter((held) => spans(held, time)).map(({ entry }) => entry)).at(0),
          (a, b) => a === b || said(a) === said(b),
        ),
  );
}

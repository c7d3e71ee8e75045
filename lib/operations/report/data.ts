import { basename, posix, win32 } from "node:path";
import { cached } from "../../model/lists.js";
import { titleFrom } from "../../model/record/draft.js";
import { labelsOf } from "../../model/record/fields.js";
import type { MemoryRecord, Reading } from "../../model/record/records.js";
import type { Findable } from "../../model/record/searchable.js";
import { staleReasons } from "../../model/record/stale-reasons.js";
import type { Act, ReportData, ReportEntry, ReportItem, ReportLink } from "../../model/report/data.js";
import { withoutWithdrawn } from "../../model/report/left-out.js";
import { publisher } from "../../model/report/publishable.js";
import { linkOf } from "../../model/time/timeline.js";
import { readHistory } from "../../storage/git/history.js";
import { realPath } from "../../storage/location/locate.js";
import { projectFolder } from "../../storage/location/store-location.js";
import { byAge, type Entry } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { staleIn } from "../memories/stale.js";
import { type ReviewItem, review } from "../upkeep/review.js";
import { type Authorship, authorship } from "./authorship.js";
import { claimVersions, type Held, heldRecords } from "./versions.js";

type Publish = (text: string) => string;

/** All that the page shows of the session's target store. Only a complete one holds text that was withdrawn. */
export async function reportData(session: Session, isComplete: boolean): Promise<ReportData> {
  const { environment, target } = session;
  const [snapshot] = await view({ ...session, locations: [target] });
  const [history, generated] = [await readHistory(target), environment.now()];
  const publish = publisherFor(session);
  // The first look has named the files that cannot be read.
  const quiet = { ...session, environment: { ...environment, note: () => {} } };
  const [who, records, outdated, { items }] = await Promise.all([
    authorship(target, history),
    heldRecords(snapshot, history, generated),
    staleIn(quiet, snapshot),
    review(quiet, { limit: Number.POSITIVE_INFINITY }),
  ]);
  const stale = new Map(outdated.map((memory) => [memory.id, staleReasons(memory).map(({ text }) => publish(text))]));
  const isEarlier = ({ until }: ReportEntry): number => Number(until !== undefined);
  const data: ReportData = {
    title: target.scope === "global" ? "Personal memory" : publish(basename(projectFolder(target))),
    generated,
    isComplete,
    isPersonal: target.scope === "global",
    entries: claimVersions(records)
      .flatMap((versions) => publishedVersions(versions, who, publish))
      .map((entry) => (isEarlier(entry) ? entry : { ...entry, stale: stale.get(entry.id) }))
      .sort((a, b) => isEarlier(a) - isEarlier(b) || byAge(a, b)),
    links: publishedLinks(snapshot, records, who, publish),
    review: items.map((item) => publishedItem(item, publish)),
  };
  return isComplete ? data : withoutWithdrawn(data, snapshot.timeline);
}

function publisherFor({ environment, projectLocation, worktree }: Session): Publish {
  const project = projectLocation ? [worktree, projectFolder(projectLocation)] : [];
  return publisher([
    ...project.map((folder) => [folder, "."] as const),
    [environment.home, "~"],
    [realPath(environment.home), "~"],
  ]);
}

function publishedRecord(record: MemoryRecord | Reading, publish: Publish): Findable {
  const source = record.source && withoutFolders(publish(record.source));
  if (record.type === "reading") {
    const { type, habit, value, unit, every } = record;
    return { type, habit: publish(habit), value, unit: unit && publish(unit), every, source };
  }
  const { type, title, primitive } = record;
  const body = publish(record.body);
  // A title that was cut from the body may end in half a secret, which no pattern knows.
  const isCut = body !== record.body && title === titleFrom(record.body);
  return {
    type,
    title: isCut ? titleFrom(body) : publish(title),
    body,
    primitive,
    ...labelsOf(record, publish),
    ...(record.cites.length > 0 && { cites: record.cites.map(({ path }) => ({ path: publish(path) })) }),
    source,
  };
}

/** A source that is an absolute path, as `/srv/notes.md` or `import:/srv/notes.md`, keeps only its file's name. */
function withoutFolders(source: string): string {
  const [, prefix = "", path] = /^(file:|[a-z]{2,}:(?!\/\/))?(.*)$/s.exec(source) as RegExpExecArray;
  return posix.isAbsolute(path) || win32.isAbsolute(path) ? prefix + win32.basename(path) : source;
}

function publishedVersions(versions: readonly Held<Entry>[], who: Authorship, publish: Publish): ReportEntry[] {
  const writer = who.writer(versions[0].entry);
  const act = (at: number): Act => {
    const { author, why } = who.change([...new Set(versions.map(({ entry }) => entry.path))], at);
    return { at, author: author && publish(author), why: why && publish(why) };
  };
  return versions.map(({ entry: { id, created, record }, from, until }, i) => ({
    id,
    created,
    from,
    until,
    record: publishedRecord(record, publish),
    author: writer && publish(writer),
    edited: i > 0 && from !== undefined ? act(from) : undefined,
    deleted: until !== undefined && versions[i + 1]?.from !== until ? act(until) : undefined,
  }));
}

function publishedLinks(snapshot: Snapshot, records: readonly Held[], who: Authorship, publish: Publish): ReportLink[] {
  const habits = new Map<string, string>();
  return records
    .toSorted((a, b) => byAge(a.entry, b.entry))
    .flatMap(({ entry, from, until }): ReportLink[] => {
      const link = linkOf(entry.record);
      if (!link) return [];
      const { id, created: at } = entry;
      // The name only groups readings. Masked, two names could become one, so an id stands for it.
      if (link.habit)
        return [{ id, at, from, until, link: { habit: cached(habits, link.habit.toLowerCase(), () => id) } }];
      const isPurged = [link.closes, link.by].some((named) => named && snapshot.timeline.purges.has(named));
      if (link.why) link.why = isPurged ? null : publish(link.why);
      const archivedAt = link.archived && archivedAtOf(entry);
      const author = who.writer(entry);
      return [{ id, at, from, until, link, archivedAt, author: author && publish(author) }];
    });
}

const archivings = new WeakMap<Snapshot, Map<string, number>>();

function archivedAtOf({ id, snapshot }: Held["entry"]): number | undefined {
  return cached(archivings, snapshot, () => {
    const archived = snapshot.timeline.stated.filter(([, { reason }]) => reason === "archived");
    return new Map(archived.map(([closed, { at }]) => [closed, at]));
  }).get(id);
}

function publishedItem({ reason, memories }: ReviewItem, publish: Publish): ReportItem {
  const ids = memories.map(({ id }) => id);
  if (reason !== "stale") return { reason, ids };
  const [{ cites, missing }] = memories;
  const code = {
    cites: cites?.map(({ path, from, to, state }) => ({ path: publish(path), from, to, state })),
    missing: missing?.map(({ path, now }) => ({ path: publish(path), now: now && publish(now) })),
  };
  return { reason, ids, code };
}

import { basename, posix, win32 } from "node:path";
import { titleFrom } from "../../model/record/draft.js";
import { labelsOf } from "../../model/record/fields.js";
import type { Keeping, MemoryRecord, Reading, Tombstone } from "../../model/record/records.js";
import type { Findable } from "../../model/record/searchable.js";
import { staleReasons } from "../../model/record/stale-reasons.js";
import type { ReportData, ReportLink } from "../../model/report/data.js";
import { publisher } from "../../model/report/publishable.js";
import { type Link, linkOf } from "../../model/time/timeline.js";
import { ROW } from "../../storage/digest/segment.js";
import { realPath } from "../../storage/location/locate.js";
import { projectFolder } from "../../storage/location/store-location.js";
import { byAge } from "../../storage/snapshot/entry.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { stale } from "../memories/stale.js";
import { rewritesIn } from "../rewrites/pairs.js";
import { authorship } from "./authorship.js";

type Publish = (text: string) => string;

/** All that the page shows of the session's target store. It holds only what the store's files hold now. */
export async function reportData(session: Session): Promise<ReportData> {
  const { environment, target } = session;
  const [snapshot] = await view({ ...session, locations: [target] });
  const publish = publisherFor(session);
  const [who, outdated] = await Promise.all([
    authorship(target, publish),
    // The first look has named the files that cannot be read.
    stale({ ...session, environment: { ...environment, note: () => {} } }),
  ]);
  const stalePlaces = new Map(
    outdated.map((memory) => [memory.id, staleReasons(memory).map(({ text }) => publish(text))]),
  );
  const records = [ROW.memory, ROW.summary, ROW.reading, ROW.tombstone, ROW.keeping].flatMap((type) =>
    snapshot.rows<MemoryRecord | Reading | Tombstone | Keeping>(type),
  );
  return {
    title: target.scope === "global" ? "Personal memory" : publish(basename(projectFolder(target))),
    generated: environment.now(),
    entries: snapshot
      .entries()
      .sort(byAge)
      .map((entry) => ({
        id: entry.id,
        created: entry.created,
        record: publishedRecord(entry.record, publish),
        ...who(entry),
        stale: stalePlaces.get(entry.id),
      })),
    links: records.sort(byAge).flatMap((entry): ReportLink[] => {
      const link = linkOf(entry.record);
      if (!link) return [];
      const closing = snapshot.timeline.closing(entry.id);
      const archivedAt = closing?.reason === "archived" ? closing.at : undefined;
      const { id, created: at } = entry;
      return [{ id, at, link: publishedLink(snapshot, link, publish), archivedAt, author: who(entry).author }];
    }),
    rewrites: rewritesIn(snapshot).map(({ older, newer, verdict }) => ({ older: older.id, newer: newer.id, verdict })),
  };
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
    source,
  };
}

/** A source that is an absolute path, as `/srv/notes.md` or `import:/srv/notes.md`, keeps only its file's name. */
function withoutFolders(source: string): string {
  const [, prefix = "", path] = /^(file:|[a-z]{2,}:(?!\/\/))?(.*)$/s.exec(source) as RegExpExecArray;
  return posix.isAbsolute(path) || win32.isAbsolute(path) ? prefix + win32.basename(path) : source;
}

function publishedLink(snapshot: Snapshot, link: Link, publish: Publish): Link {
  // The name only groups readings. Masked, two names could become one, so an id stands for it.
  if (link.habit) return { habit: snapshot.timeline.habits.get(link.habit)?.[0].id ?? "forgotten" };
  if (!link.why) return link;
  // The reason for closing a memory may quote it or its successor, and goes with either's file.
  const isWhole = [link.closes, link.by].every((id) => !id || snapshot.get(id));
  return { ...link, why: isWhole ? publish(link.why) : null };
}

import { LerimError } from "../../model/error.js";
import { recordTypeAt } from "../../model/format/paths.js";
import { addTo } from "../../model/lists.js";
import type { Version } from "../../model/purge/eraser.js";
import { type Sighting, sightingsIn } from "../../model/purge/sightings.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { readRoots } from "../../storage/git/expunge.js";
import { allTips } from "../../storage/git/refs.js";
import { openRepository, type Repository } from "../../storage/git/repository.js";
import { Git } from "../../storage/git/run.js";
import { type Layout, layoutForWriting } from "../../storage/location/layout.js";
import { hasOwnRepository } from "../../storage/location/store-location.js";
import { currentSnapshot } from "../../storage/snapshot/current.js";
import type { Snapshot } from "../../storage/snapshot/snapshot.js";
import { type Past, readPast, versionsOnDisk } from "./past.js";

/** All that a store holds or ever held. */
export interface Survey {
  snapshot: Snapshot;
  layout: Layout;
  repository: Repository | null;
  past: Past;
  onDisk: Version[];
  sightings: Sighting[];
  successions: [Sighting, Sighting][];
}

async function pastOf({ location }: Snapshot, layout: Layout, repository: Repository | null): Promise<Past> {
  if (repository) return readPast(repository.git, (await readRoots(repository)).tips);
  const git = new Git(location.environment, location.root);
  return readPast(git, layout === "tracked" ? await allTips(git) : [], true);
}

export async function survey(snapshot: Snapshot): Promise<Survey> {
  const { location } = snapshot;
  const layout = await layoutForWriting(location);
  const repository = hasOwnRepository(location) ? await openRepository(location) : null;
  const past = await pastOf(snapshot, layout, repository);
  const seen = new Map<string, Sighting[]>();
  const see = (version: Version | null): Sighting[] => {
    if (!version) return [];
    const key = version.blob + version.path;
    if (!seen.has(key)) seen.set(key, sightingsIn(version, sha1Hex));
    return seen.get(key) as Sighting[];
  };
  const successions: [Sighting, Sighting][] = [];
  const latest = new Map<string, Sighting>();
  const follow = (old: Sighting | undefined, next: Sighting | undefined): void => {
    if (old && next && old.id !== next.id && recordTypeAt(next.version.path) === "memory")
      successions.push([old, next]);
  };
  const titleOf = ({ record }: Sighting): string | null => (record?.type === "memory" ? record.title : null);
  for (const { changes } of past.commits) {
    const deleted = new Map<string | null, Sighting[]>();
    for (const { path, before, after } of changes)
      if (!after) for (const old of seen.get(before + path) ?? []) addTo(deleted, titleOf(old), old);
    deleted.delete(null);
    for (const change of changes) {
      const [next] = see(past.versionOf(change));
      if (!next) continue;
      follow(change.before ? seen.get(change.before + change.path)?.[0] : deleted.get(titleOf(next))?.[0], next);
      latest.set(change.path, next);
    }
    for (const { path, after } of changes) if (!after) latest.delete(path);
  }
  const onDisk = versionsOnDisk(location.root);
  for (const version of onDisk) follow(latest.get(version.path), see(version)[0]);
  // Every file could be read just now. One that the first look failed to open must not pass for closing nothing.
  const whole = snapshot.problems().length ? await currentSnapshot(location) : snapshot;
  return { snapshot: whole, layout, repository, past, onDisk, sightings: [...seen.values()].flat(), successions };
}

/** The id that a reference stands for among all that a store ever held: a whole id, the start of one, or a path. */
export function findIn({ sightings }: Survey, reference: string): string | null {
  const prefix = reference.trim().toLowerCase();
  const given = `/${reference.trim().replaceAll("\\", "/")}`;
  const fits = ({ id, version: { path } }: Sighting): boolean =>
    id.startsWith(prefix) ||
    [path, path.replace(/\.\w+$/, "")].some((name) => `/${name}`.endsWith(given)) ||
    given.endsWith(`/.lerim/${path}`);
  const ids = [...new Set(sightings.filter(fits).map(({ id }) => id))];
  if (ids.length < 2) return ids[0] ?? null;
  throw new LerimError("ambiguous-id", `"${reference}" is ambiguous: it fits ${ids.slice(0, 10).join(", ")}.`, {
    hint: "Give a whole id.",
  });
}

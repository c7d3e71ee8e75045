import { join } from "node:path";
import { addTo } from "../../model/lists.js";
import { printOf } from "../../model/purge/prints.js";
import { quotesOf, withoutQuotes } from "../../model/purge/quotes.js";
import { type Sighting, withCopies } from "../../model/purge/sightings.js";
import type { Marker } from "../../model/record/records.js";
import { sha1Hex } from "../../storage/digest/build-segment.js";
import { newId } from "../../storage/write/naming.js";
import type { Job } from "./apply.js";
import { Erasing } from "./erase-history.js";
import { versionsOnDisk } from "./past.js";
import type { Survey } from "./survey.js";

/** One thing that a purge erases. */
export interface PurgedRecord {
  id: string;
  /** A file is a card, or one that cannot be read. Of a tombstone only the reason goes. */
  type: "memory" | "reading" | "reason" | "keeping" | "file";
  /** Whether it goes because it copies or quotes one that was named. */
  copy: boolean;
}

export interface Plan extends Job {
  records: PurgedRecord[];
  /** Each record's versions, by its id. */
  versions: Map<string, Sighting[]>;
  /** The files that change or go. */
  files: string[];
  /** The whole paths of the files that stay, in any of the stores, although they repeat some of the text. */
  mentions: string[];
  commits: number;
}

function typeOf([sighting]: readonly Sighting[]): PurgedRecord["type"] {
  const type = sighting?.record?.type ?? "file";
  return type === "tombstone" ? "reason" : type === "purge" ? "file" : type;
}

function markerFor({ snapshot, sightings }: Survey, purges: string, own: readonly Sighting[], by: string): Marker {
  const claimed = new Set([
    ...own.flatMap(({ record }) => (record?.type === "memory" ? record.supersedes : [])),
    ...sightings.flatMap(({ record }) => (record?.type === "tombstone" && record.by === purges ? record.closes : [])),
  ]);
  const isLive = (id: string): boolean => snapshot.get(id)?.live === true;
  const salt = `s${newId()}`;
  return {
    type: "purge",
    id: newId(),
    purges,
    at: snapshot.location.environment.now(),
    by,
    replaced: [...claimed].filter((id) => !isLive(id)),
    spares: [...claimed].filter(isLive),
    salt,
    prints: [...new Set(own.flatMap(({ text }) => (text ? printOf(text, salt, sha1Hex) : [])))],
  };
}

/** What purging these ids would do. It changes nothing. */
export function planPurge(survey: Survey, named: readonly string[], by: string, otherRoots: readonly string[]): Plan {
  const { snapshot, sightings, successions, past, onDisk } = survey;
  const all = new Map<string, Sighting[]>();
  for (const sighting of sightings) addTo(all, sighting.id, sighting);
  const ids = new Set(withCopies(named, sightings, successions, sha1Hex));
  const quotes = [...ids]
    .flatMap((id) => all.get(id) ?? [])
    .flatMap(({ record, version }) => (record?.type === "memory" ? quotesOf(record, version.path) : []));
  const repeats = (text: string): boolean => withoutQuotes(text, quotes) !== text;
  for (const { id, record } of sightings)
    if (record?.type === "tombstone" && !ids.has(record.closes) && repeats(record.why ?? "")) ids.add(id);

  const versions = new Map([...ids].map((id) => [id, all.get(id) ?? []]));
  const { purges } = snapshot.timeline;
  const made = [...versions]
    .filter(([id, own]) => own.length || !purges.has(id))
    .map(([id, own]) => markerFor(survey, id, own, by));
  const markers = [...purges.values(), ...made];
  const erasing = new Erasing(markers, past);
  const erasures = erasing.ofFiles(onDisk, new Set(purges.keys()));
  const textLeft = (path: string, bytes: Uint8Array): string =>
    Buffer.from(erasures.has(path) ? (erasures.get(path)?.bytes ?? []) : bytes).toString();
  return {
    markers,
    made,
    records: [...versions].map(([id, own]) => ({ id, type: typeOf(own), copy: !named.includes(id) })),
    versions,
    files: [...erasures.keys()],
    mentions: [
      ...onDisk.flatMap(({ path, bytes }) =>
        repeats(textLeft(path, bytes)) ? join(snapshot.location.root, path) : [],
      ),
      ...otherRoots.flatMap((root) =>
        versionsOnDisk(root).flatMap(({ path, bytes }) =>
          repeats(Buffer.from(bytes).toString()) ? join(root, path) : [],
        ),
      ),
    ],
    commits: erasing.remakes.length,
  };
}

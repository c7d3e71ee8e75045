import { recordTypeAt } from "../format/paths.js";
import { idFromPath, readRecords } from "../format/read.js";
import { addTo } from "../lists.js";
import { CARDS } from "../record/names.js";
import type { StoreRecord } from "../record/records.js";
import { textKey } from "../text/same-text.js";
import { reach } from "../time/graph.js";
import { heirOf, statedId, type Version } from "./eraser.js";
import type { Hash } from "./prints.js";

/** One record in one version of a file. */
export interface Sighting {
  id: string;
  version: Version;
  /** Null for a card, and for what cannot be read. */
  record: Exclude<StoreRecord, { type: "problem" }> | null;
  /** Its id comes from its path, and so changes with that. */
  isNamedByPath: boolean;
  /** What it is known by when it is met again; empty for a record that only points at others. */
  text: string;
}

export function sightingsIn(version: Version, sha1Hex: Hash): Sighting[] {
  const { path, bytes } = version;
  const type = recordTypeAt(path);
  if (path.endsWith("/.gitkeep")) return [];
  const pathId = idFromPath(path, sha1Hex);
  const records = type ? readRecords(path, bytes, sha1Hex) : [];
  return (records.length ? records : [null]).map((record): Sighting => {
    if (record && record.type !== "problem") {
      const text = record.type === "memory" ? record.body || record.title : "";
      return { id: record.id, version, record, isNamedByPath: record.id === pathId, text };
    }
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    const id = (type && type !== "reading" && statedId(text)) || pathId;
    return { id, version, record: null, isNamedByPath: id === pathId, text };
  });
}

/**
 * These ids and those of their copies: what has held the same text, what restores it, and what a collision made of it.
 * `successions` pairs what one commit took away with what it put in its place.
 */
export function withCopies(
  ids: readonly string[],
  sightings: readonly Sighting[],
  successions: readonly (readonly [Sighting, Sighting])[],
  sha1Hex: Hash,
): string[] {
  const links = new Map<string, string[]>();
  const join = (a: string, b: string): void => {
    addTo(links, a, b);
    addTo(links, b, a);
  };
  for (const { id, version, record, text } of sightings) {
    // Cards start as one template, which makes them no copies of each other.
    if (text.trim() && !CARDS.includes(version.path)) join(id, `text ${textKey(text)}`);
    if (record?.type !== "memory") continue;
    if (record.restores) addTo(links, record.restores, id);
    addTo(links, id, heirOf(version, sha1Hex));
  }
  const titleOf = ({ record }: Sighting): string | undefined => (record?.type === "memory" ? record.title : undefined);
  for (const [old, next] of successions) {
    const isSameFile = old.version.path === next.version.path || (titleOf(old) && titleOf(old) === titleOf(next));
    if (isSameFile && (old.isNamedByPath || next.isNamedByPath)) join(old.id, next.id);
  }
  const known = new Set(sightings.map(({ id }) => id));
  return [...new Set([...ids, ...[...reach(links, ids)].filter((id) => known.has(id))])];
}

import { readSource } from "../../../lib/model/importers/read-source.js";
import type { Format, SourceContents } from "../../../lib/model/importers/source.js";
import { sha1Hex } from "../../../lib/storage/digest/build-segment.js";

/** Reads a path-to-content object as though it were a folder at `/p`. */
export function read(files: Record<string, string | Uint8Array>, from?: Format): SourceContents {
  const given = Object.entries(files).map(([path, content]) => ({ path: `/p/${path}`, bytes: Buffer.from(content) }));
  return readSource(given, sha1Hex, from);
}

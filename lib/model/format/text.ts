import { withUnixLineEnds } from "../markdown.js";
import { Fault } from "./fault.js";

const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** UTF-8 bytes as text with LF line ends and no BOM. Throws a Fault on the first line that is not text. */
export function readText(bytes: Uint8Array, firstLine = 1): string {
  const text = decode(bytes);
  if (text !== null) return withUnixLineEnds(text);
  const offset = byteLines(bytes).findIndex((line) => decode(line) === null);
  throw new Fault(firstLine + offset, "The line is not UTF-8 text, or holds a NUL. Save the file as UTF-8.");
}

/** Lines are cut before they are decoded, so that one torn character spoils one line only. */
export function byteLines(bytes: Uint8Array): Uint8Array[] {
  const lines: Uint8Array[] = [];
  let start = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] !== 0x0a && (bytes[at] !== 0x0d || bytes[at + 1] === 0x0a)) continue;
    lines.push(bytes.subarray(start, at));
    start = at + 1;
  }
  return [...lines, bytes.subarray(start)];
}

function decode(bytes: Uint8Array): string | null {
  // NUL is valid UTF-8, but only binary data, UTF-16 and the remains of a crash hold it.
  if (bytes.includes(0)) return null;
  try {
    return UTF8.decode(bytes);
  } catch {
    return null;
  }
}

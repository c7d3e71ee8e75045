import { withUnixLineEnds } from "../text/markdown.js";
import { Fault } from "./fault.js";

const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** UTF-8 bytes as text with LF line ends and no BOM. Throws a Fault on the first line that is not text. */
export function readText(bytes: Uint8Array, firstLine = 1): string {
  const text = decode(bytes);
  if (text !== null) return withUnixLineEnds(text);
  let offset = 0;
  for (const [index, line] of byteLines(bytes)) {
    offset = index;
    if (decode(line) === null) break;
  }
  throw new Fault(firstLine + offset, "The line is not UTF-8 text, or holds a NUL. Save the file as UTF-8.");
}

/**
 * The lines that are not empty, each with its index among all. They are cut before they are decoded, so that one torn
 * character spoils one line only.
 */
export function* byteLines(bytes: Uint8Array): Generator<[index: number, line: Uint8Array]> {
  for (let index = 0, start = 0; start < bytes.length; index++) {
    const end = lineEnd(bytes, start);
    if (end > start) yield [index, bytes.subarray(start, end)];
    start = end + (bytes[end] === 0x0d && bytes[end + 1] === 0x0a ? 2 : 1);
  }
}

function lineEnd(bytes: Uint8Array, start: number): number {
  let end = start;
  while (end < bytes.length && bytes[end] !== 0x0a && bytes[end] !== 0x0d) end++;
  return end;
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

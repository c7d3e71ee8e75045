import { isConflictMarker } from "../text/markdown.js";
import { Fault } from "./fault.js";
import { KeyValues } from "./key-values.js";
import { readText } from "./text.js";

/** Room for the largest body with every character escaped. Parsed, a line can take a hundred times its size. */
const MAX_LINE_BYTES = 2 * 1024 * 1024;

/** A file with more is not JSONL, and to name each of its lines would take far longer than to read it. */
export const MOST_BAD_LINES = 1000;

export function tooManyBadLines(line: number): Fault {
  return new Fault(line, `Over ${MOST_BAD_LINES} lines cannot be read, so the rest of the file is skipped.`, "size");
}

/** The fields of one JSONL line, or null for a blank one. Numbers arrive as text, with the digits typed. */
export function readJsonLine(bytes: Uint8Array, line: number): KeyValues | null {
  if (bytes.length > MAX_LINE_BYTES)
    throw new Fault(line, `The line is over ${MAX_LINE_BYTES / 1024 / 1024} MB.`, "size");
  const text = readText(bytes, line).trim();
  if (text === "") return null;
  if (isConflictMarker(text)) throw new Fault(line, "The line is a git conflict marker.", "conflict");
  if (text.startsWith("[")) throw new Fault(line, "This is a JSON array. Give one JSON object a line.");
  if (!isJsonObject(text)) throw new Fault(line, "The line is not one whole JSON object.");
  return KeyValues.of(JSON.parse(withQuotedNumbers(text)), line);
}

// JSON.parse's own message is not passed on, because it quotes the line and the line may hold a secret.
export function isJsonObject(text: string): boolean {
  try {
    JSON.parse(text);
    return text.startsWith("{");
  } catch {
    return false;
  }
}

/** As numbers, the tag 1.10 and the reading 0.50 would lose a digit. */
function withQuotedNumbers(json: string): string {
  let inString = false;
  return json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    return inString || token === '"' ? token : `"${token}"`;
  });
}

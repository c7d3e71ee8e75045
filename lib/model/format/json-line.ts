import { isConflictMarker } from "../markdown.js";
import { Fault } from "./fault.js";
import { Fields } from "./fields.js";
import { readText } from "./text.js";

/** The fields of one JSONL line, or null for a blank one. Numbers arrive as text, with the digits typed. */
export function readJsonLine(bytes: Uint8Array, line: number): Fields | null {
  const text = readText(bytes, line).trim();
  if (text === "") return null;
  if (isConflictMarker(text)) throw new Fault(line, "The line is a git conflict marker.", "conflict");
  if (text.startsWith("[")) throw new Fault(line, "This is a JSON array. Give one JSON object a line.");
  if (!isJsonObject(text)) throw new Fault(line, "The line is not one whole JSON object.");
  return Fields.of(JSON.parse(withQuotedNumbers(text)), line);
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

import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import { type Entry, type Format, lineAt, lineEnding, type Presence, SettingsFault } from "./entry.js";

/** The first line that assigns the key or opens a table of that name. The parser keeps no positions. */
function lineOf(text: string, key: string): number {
  return lineAt(text, Math.max(0, text.search(new RegExp(`^[ \\t[]*([\\w"']+\\.)*["']?${key}\\b`, "m"))));
}

function tableAt(text: string, path: readonly string[]): unknown {
  let value: unknown;
  try {
    value = parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split("\n")[0].replace(/^Invalid TOML document: /, "");
    throw new SettingsFault(error.line, `not valid TOML (${reason})`);
  }
  for (const key of path) {
    value = (value as Record<string, unknown>)[key];
    if (value === undefined) break;
    if (typeof value !== "object" || Array.isArray(value) || value instanceof Date)
      throw new SettingsFault(lineOf(text, key), `"${key}" must be a table`);
  }
  return value;
}

/** The entry's lines. Its values are strings and lists of them, which TOML writes as JSON does. */
function tableText({ path, value }: Entry, eol: string): string {
  const pairs = Object.entries(value).map(([key, item]) => `${key} = ${JSON.stringify(item)}`);
  return [`[${path.join(".")}]`, ...pairs].join(eol);
}

function canHold(text: string, entry: Entry, expected: unknown): boolean {
  try {
    return isDeepStrictEqual(structuredClone(tableAt(text, entry.path)), expected);
  } catch (error) {
    if (error instanceof SettingsFault) return false;
    throw error;
  }
}

function add(text: string | null, entry: Entry): string {
  const eol = lineEnding(text ?? "");
  const table = tableText(entry, eol);
  if (text === null) return table + eol;
  const added = text + eol + table + (text === "" || text.endsWith("\n") ? eol : "");
  if (canHold(added, entry, entry.value)) return added;
  const [section] = entry.path;
  throw new SettingsFault(
    lineOf(text, section),
    `"${section}" is an inline table; write it as [${section}.NAME] tables`,
  );
}

/** Returns the text unchanged unless the table is spelled as `add` spells it. */
function remove(text: string, entry: Entry): string | null {
  const eol = lineEnding(text);
  const table = tableText(entry, eol);
  if (text === table + eol) return null;
  for (let at = text.indexOf(table); at >= 0; at = text.indexOf(table, at + 1)) {
    const [head, tail] = [text.slice(0, at), text.slice(at + table.length)];
    const separated = head === eol || head.endsWith(`\n${eol}`) || (!tail && head.endsWith(eol));
    const rest = (separated ? head.slice(0, -eol.length) : head) + tail.replace(/^\r?\n/, "");
    // The same lines could be inside a multi-line string.
    if (canHold(rest, entry, undefined)) return rest;
  }
  return text;
}

function presence(text: string, entry: Entry): Presence {
  if (tableAt(text, entry.path) === undefined) return "absent";
  return canHold(text, entry, entry.value) && remove(text, entry) !== text ? "standard" : "customised";
}

/** TOML, in which an entry is a table at the end of the file. */
export const toml: Format = { blank: "", presence, add, remove };

import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import { type Format, lineAt, lineEnding, type Presence, type Setting, SettingsFault } from "./setting.js";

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

/** The setting's lines. Its values are strings and lists of them, which TOML writes as JSON does. */
function tableText({ path, value }: Setting, eol: string): string {
  const pairs = Object.entries(value).map(([key, item]) => `${key} = ${JSON.stringify(item)}`);
  return [`[${path.join(".")}]`, ...pairs].join(eol);
}

function canHold(text: string, setting: Setting, expected: unknown): boolean {
  try {
    return isDeepStrictEqual(structuredClone(tableAt(text, setting.path)), expected);
  } catch (error) {
    if (error instanceof SettingsFault) return false;
    throw error;
  }
}

function add(text: string | null, setting: Setting): string {
  const eol = lineEnding(text ?? "");
  const table = tableText(setting, eol);
  if (text === null) return table + eol;
  const added = text + eol + table + (text === "" || text.endsWith("\n") ? eol : "");
  if (canHold(added, setting, setting.value)) return added;
  const [section] = setting.path;
  throw new SettingsFault(
    lineOf(text, section),
    `"${section}" is an inline table; write it as [${section}.NAME] tables`,
  );
}

/** Returns the text unchanged unless the table is spelled as `add` spells it. */
function remove(text: string, setting: Setting): string | null {
  const eol = lineEnding(text);
  const table = tableText(setting, eol);
  if (text === table + eol) return null;
  for (let at = text.indexOf(table); at >= 0; at = text.indexOf(table, at + 1)) {
    const [head, tail] = [text.slice(0, at), text.slice(at + table.length)];
    const separated = head === eol || head.endsWith(`\n${eol}`) || (!tail && head.endsWith(eol));
    const rest = (separated ? head.slice(0, -eol.length) : head) + tail.replace(/^\r?\n/, "");
    // The same lines could be inside a multi-line string.
    if (canHold(rest, setting, undefined)) return rest;
  }
  return text;
}

function presence(text: string, setting: Setting): Presence {
  if (tableAt(text, setting.path) === undefined) return "absent";
  return canHold(text, setting, setting.value) && remove(text, setting) !== text ? "standard" : "customised";
}

/** TOML, in which a setting is a table at the end of the file. */
export const toml: Format = { blank: "", presence, add, remove };

import matter from "gray-matter";
import yaml from "js-yaml";
import { MAX_FRONT_MATTER_LENGTH } from "../record/limits.js";
import { isConflictMarker, joinLines } from "../text/markdown.js";
import { Fault, shown } from "./fault.js";
import { KeyValues } from "./key-values.js";

export interface Document {
  /** Empty when there is no front matter. Scalars are strings: nothing becomes a date, a number or a boolean. */
  fields: KeyValues;
  /** Less its outer blank space. */
  body: string;
  /** The line of the file, from 1, on which the body starts. */
  bodyLine: number;
}

interface KeyLines {
  key: string;
  line: number;
  /** What follows the colon, and then the lines up to the next key. */
  lines: string[];
}

const MAX_BLOCK_LINES = 2000;
const MAX_DEPTH = 16;
const TOO_DEEP = "it is nested too deeply";
const KEY = /^(?:"([^"]+)" *|'([^']+)' *|([^\s#:"'[{>*-][^:]*)):(?!\/\/)/;
/** Keys whose values are prose, where " #1" is part of the text and not a comment. */
const PROSE_KEYS = new Set(["title", "name", "description", "why", "source", "tags"]);

/** The closing one includes its line end, or `---junk` would close the block. */
const DELIMITERS: [string, string] = ["---", "---\n"];

/** The text of a file: its lines of front matter as they are given, a blank line, and the body. */
export function joinDocument(frontMatter: readonly string[], body: string): string {
  const engine = { parse: () => ({}), stringify: () => frontMatter.join("\n") };
  // Given a string, gray-matter would first parse the body for front matter of its own.
  return matter.stringify({ content: `\n${body}\n` }, {}, { delimiters: DELIMITERS, engines: { yaml: engine } });
}

/**
 * Splits markdown with LF line ends, as `readText` gives it, into front matter and body. Throws a Fault.
 * `loose` is for tools whose front matter only looks like YAML: a value that is not YAML is then its text.
 */
export function readDocument(text: string, loose = false): Document {
  const start = text.trimStart();
  const line = lineAt(text, text.length - start.length);
  const opening = /^(?:---(?:[ \t]*([a-z]\w*))?|(\+\+\+))[ \t]*(?=\n|$)/i.exec(start);
  if (!opening) return { fields: new KeyValues(line), body: start.trimEnd(), bodyLine: line };
  // gray-matter would run `---js` as code, so it only ever sees a bare `---`.
  if (!/^ya?ml$/i.test(opening[1] ?? opening[2] ?? "yaml")) {
    throw new Fault(line, `Front matter must be YAML that opens with "---", not ${shown(opening[0])}.`);
  }

  const { data, content } = matter(
    { content: withPlainDelimiters(start.slice(opening[0].length), line) },
    { delimiters: DELIMITERS, engines: { yaml: (block) => ({ fields: readFields(block, line, loose) }) } },
  );
  const body = content.trimStart();
  return {
    // The engine is not called for a block that is empty or all comments.
    fields: data.fields ?? new KeyValues(line),
    body: body.trimEnd(),
    bodyLine: lineAt(text, body === "" ? text.trimEnd().length : text.length + 1 - body.length),
  };
}

/**
 * The document whose opening delimiter `rest` follows, with both delimiters as gray-matter expects them. Refuses an
 * unclosed block, which gray-matter would let swallow the body, and a huge one, on which it takes quadratic time.
 */
function withPlainDelimiters(rest: string, line: number): string {
  const text = `${rest}\n`;
  const closing = /\n(?:---|\.\.\.)[ \t]*\n/.exec(text);
  if (!closing) throw new Fault(line, 'The front matter is never closed. End it with a line of "---".');
  if (
    closing.index > MAX_FRONT_MATTER_LENGTH ||
    text.slice(1, closing.index).split(/[\n\u2028\u2029]/).length > MAX_BLOCK_LINES
  ) {
    throw new Fault(
      line,
      `The front matter is over ${MAX_FRONT_MATTER_LENGTH / 1024} KB or ${MAX_BLOCK_LINES} lines.`,
      "size",
    );
  }
  return `---${text.replace(closing[0], "\n---\n")}`;
}

function lineAt(text: string, index: number): number {
  return text.slice(0, index).split("\n").length;
}

/** Each key is parsed alone, so that it has a line and one loosely typed value does not spoil the others. */
function readFields(block: string, firstLine: number, loose: boolean): KeyValues {
  const lines = block.split("\n");
  const margin = lines.find((text) => !isBlank(text))?.search(/\S/) ?? 0;
  const entries: KeyLines[] = [];
  for (const [index, indented] of lines.entries()) {
    const line = firstLine + index;
    if (isConflictMarker(indented)) throw conflictFault(line);
    const text = indented.slice(0, margin).trimStart() + indented.slice(margin);
    const key = KEY.exec(text);
    const last = entries.at(-1);
    if (key) entries.push({ key: keyOf(text) as string, line, lines: [text.slice(key[0].length)] });
    else if (last && (loose || isBlank(text) || /^[\s\]}-]/.test(text))) last.lines.push(text.replace(/^\t+/, "  "));
    else if (!isBlank(text)) throw new Fault(line, 'This line of the front matter is not "key: value".');
  }
  const fields = new KeyValues(firstLine);
  for (const entry of entries) fields.add(entry.key, { line: entry.line, ...readValue(entry, loose) });
  return fields;
}

/** `fenced` is the number of markers in fenced code, where those are the cause. */
export function conflictFault(line: number, fenced = 0): Fault {
  const quoted = fenced ? ` If they are only quoted, put "fenced_markers: ${fenced}" in the front matter.` : "";
  return new Fault(line, `The file holds git conflict markers. Keep one side and remove them.${quoted}`, "conflict");
}

/** The key that a line of front matter opens, if it opens one. */
export function keyOf(line: string): string | null {
  const key = KEY.exec(line);
  return key && (key[1] ?? key[2] ?? key[3]).trim();
}

export function isBlank(line: string): boolean {
  return /^\s*(#|$)/.test(line);
}

function readValue({ key, line, lines }: KeyLines, loose: boolean): { value: unknown; typed?: string } {
  // Python's YAML writer anchors a date that it writes twice.
  const first = lines[0].trim().replace(/^&id\d+ /, "");
  const more = lines.slice(1).filter((text) => !isBlank(text));
  const isProse = PROSE_KEYS.has(key.toLowerCase());
  const isBlockScalar = /^[|>][-+\d]{0,2}(\s+#.*)?$/.test(first);
  const isNested = more.length > 0 && /^($|[#[{])/.test(first);

  const isPlain = !isBlockScalar && !isNested && !/^["'[{]/.test(first) && !more.some((text) => /^\S/.test(text));
  if (isPlain && (isProse || !/^[&*!]/.test(first))) {
    const folded = [first, ...more.map((text) => text.trim())].join(" ");
    const keepsHash = isProse && !/^#(\s|$)/.test(first);
    const comment = !keepsHash ? /(^|\s)#/ : /^title$/i.test(key) ? null : /\s#\s/;
    const end = comment ? folded.search(comment) : -1;
    const value = end < 0 ? folded : folded.slice(0, end).trimEnd();
    return { value: /^(null|Null|NULL|~|)$/.test(value) ? null : value };
  }

  try {
    const value = parseYaml([`value: ${first}`, ...lines.slice(1)].join("\n"));
    return more.length === 0 && !/^(\[\]|\{\})$/.test(first) ? { value, typed: first } : { value: emptyAsNull(value) };
  } catch (error) {
    // `[WIP] Retry`, `'It's late'` and `"C:\path"` are not YAML, but each has one meaning.
    if (more.length === 0) return { value: first.replace(/^"([^"]*)"$|^'((?:[^']|\b'\b)*)'$/, "$1$2") };
    if (loose) return { value: joinLines([first, ...more].join("\n")) };
    const reason = (error as { reason?: string; message: string }).reason ?? (error as Error).message;
    throw new Fault(line, `The value of ${shown(key)} is not YAML that lerim reads: ${shown(reason)}.`);
  }
}

function emptyAsNull(value: unknown): unknown {
  return typeof value === "object" && Object.keys(value ?? {}).length === 0 ? null : value;
}

function parseYaml(source: string): unknown {
  let open = 0;
  const parsed = yaml.safeLoad(source, {
    schema: yaml.FAILSAFE_SCHEMA,
    listener: (event, state) => {
      open += event === "open" ? 1 : -1;
      // The parser recurses, and opens up to two nodes a level.
      if (open > 2 * (MAX_DEPTH + 1)) throw new Error(TOO_DEEP);
      // With no anchors there are no aliases, which can make a few lines stand for gigabytes.
      if ((state as { anchor?: string | null }).anchor) throw new Error("anchors are not allowed");
    },
  });
  if (depthOf(parsed) > MAX_DEPTH) throw new Error(TOO_DEEP);
  return (parsed as { value: unknown }).value;
}

function depthOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return 1 + Object.values(value).reduce((deepest: number, item) => Math.max(deepest, depthOf(item)), 0);
}

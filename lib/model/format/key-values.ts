import { LerimError } from "../error.js";
import { distinctTags, splitTags } from "../record/tags.js";
import { parseStoredInstant } from "../time/time.js";
import { Fault, shown } from "./fault.js";

interface Field {
  line: number;
  /** Null, a string, or a list or mapping of them. */
  value: unknown;
  /** The value as it was typed, where that differs: `[WIP]` is a list to YAML and a title to its author. */
  typed?: string;
}

/**
 * The named values of front matter or of a JSON line. Keys are asked for in lower case. A value that is
 * missing, null or blank is absent; one of the wrong shape throws a Fault with its line.
 */
export class KeyValues {
  readonly #fields = new Map<string, Field>();
  readonly #firstLine: number;

  constructor(firstLine: number) {
    this.#firstLine = firstLine;
  }

  /** The entries of an object that was written on one line, or under one key. */
  static of(object: object, line: number): KeyValues {
    const fields = new KeyValues(line);
    for (const [key, value] of Object.entries(object)) fields.add(key, { line, value });
    return fields;
  }

  add(key: string, field: Field): void {
    const name = key.trim().toLowerCase();
    const earlier = this.#fields.get(name);
    if (!earlier) this.#fields.set(name, field);
    else if (!isSame(earlier.value, field.value)) {
      throw new Fault(field.line, `The key ${shown(key.trim())} is given twice, with different values.`);
    }
  }

  keys(): string[] {
    return [...this.#fields.keys()];
  }

  value(key: string): unknown {
    return this.#fields.get(key)?.value ?? null;
  }

  line(key: string): number {
    return this.#fields.get(key)?.line ?? this.#firstLine;
  }

  fault(key: string, cause: string): Fault {
    return new Fault(this.line(key), `\`${key}\` ${cause}`);
  }

  missing(key: string): never {
    throw this.fault(key, "is missing or empty.");
  }

  text(key: string): string | null {
    const value = this.value(key);
    if (value === null) return null;
    const text = typeof value === "string" ? value : this.#fields.get(key)?.typed;
    if (text === undefined) throw this.fault(key, "must be text.");
    return text.trim() === "" ? null : text;
  }

  /** For keys that other tools use in their own ways: whatever is not text is absent. */
  hint(key: string): string | null {
    const value = this.value(key);
    return (typeof value === "string" && value.trim()) || null;
  }

  /** Null when the value is not a mapping. */
  nested(key: string): KeyValues | null {
    const value = this.value(key);
    return value && typeof value === "object" && !Array.isArray(value) ? KeyValues.of(value, this.line(key)) : null;
  }

  /** A single value counts as a list of one. */
  list(key: string): string[] {
    const items = [this.value(key)].flat().filter((item) => item !== null && item !== "");
    if (items.every((item) => typeof item === "string")) return items;
    throw this.fault(key, "must be a list of text. Quote an item that holds a colon or a bracket.");
  }

  tags(key: string): string[] {
    const value = this.value(key);
    if (typeof value !== "string") return distinctTags(this.list(key));
    if (!value.startsWith("[")) return splitTags(value);
    if (!value.endsWith("]")) throw this.fault(key, "opens a list with [ and does not close it.");
    return distinctTags(splitTags(value.slice(1, -1)).map((tag) => tag.replace(/^(["'])(.*)\1$/, "$2")));
  }

  /** From 0 to 1, written as `0.7`, `0,7` or `70%`. */
  fraction(key: string): number | null {
    const text = this.text(key)?.trim();
    if (text === undefined) return null;
    const match = /^\+?((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?)\s?(%?)$/i.exec(text);
    const value = match ? Number(match[1].replace(",", ".")) / (match[2] ? 100 : 1) : Number.NaN;
    if (value <= 1) return value;
    throw this.fault(key, `is ${shown(text)}, and must be a number from 0 to 1.`);
  }

  instant(key: string): number | null {
    const text = this.text(key)?.trim();
    if (text === undefined) return null;
    try {
      return parseStoredInstant(text);
    } catch (error) {
      if (!(error instanceof LerimError)) throw error;
      const cause = error.message.slice(error.message.lastIndexOf('"') + 2);
      throw this.fault(key, `is ${shown(text)}, which ${cause} ${error.hint}`);
    }
  }
}

/** Without recursion, since JSON may nest deeper than calls can. */
function isSame(first: unknown, second: unknown): boolean {
  const pairs = [[first, second]];
  for (const [a, b] of pairs) {
    if (a === b) continue;
    if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
    const [ours, theirs] = [Object.entries(a), Object.entries(b)];
    if (ours.length !== theirs.length || ours.some(([key], i) => key !== theirs[i][0])) return false;
    for (const [i, [, value]] of ours.entries()) pairs.push([value, theirs[i][1]]);
  }
  return true;
}

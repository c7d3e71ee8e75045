import { globFault, splitGlobs, tidyGlob } from "../cues/glob-text.js";
/** Checks on what a writer gives. Each throws a LerimError with the code "usage", "size" or "policy". */
import { LerimError, usageError } from "../error.js";
import { findCredentials } from "../text/credentials.js";
import { joinLines } from "../text/markdown.js";
import { FIELDS, type Field, type GivenLabels, type LabelKey, type Labels, labelsFrom } from "./fields.js";
import { distinctTags } from "./tags.js";

export function tooLarge(cause: string): LerimError {
  return new LerimError("size", `Refused (size): ${cause}.`, {
    hint: "Shorten it, or split it into several memories.",
  });
}

export function checkedText(name: string, value: unknown): string {
  if (typeof value !== "string") throw usageError(`The ${name} must be text.`);
  // Under the u flag the range matches only a surrogate without its pair, which UTF-8 cannot hold.
  if (value.includes("\0") || /[\ud800-\udfff]/u.test(value)) {
    throw usageError(`The ${name} holds a NUL or half of a Unicode character, so it is not text.`);
  }
  return value;
}

export function checkedLine(name: string, value: unknown, limit = Number.POSITIVE_INFINITY): string {
  const line = joinLines(checkedText(name, value));
  if (line.length > limit && [...line].length > limit) throw tooLarge(`a ${name} is limited to ${limit} characters`);
  return line;
}

export function isBetween(value: unknown, low: number, high: number): boolean {
  return typeof value === "number" && value >= low && value <= high;
}

function checkedList(key: LabelKey, value: unknown, { alias, mostCharacters, mostItems = 0 }: Field): string[] {
  if (!Array.isArray(value)) throw usageError(`The ${key} must be a list of strings.`);
  const items = distinctTags(
    Array.from(value, (item) => checkedLine(alias ?? `value of ${key}`, item ?? "", mostCharacters)),
  );
  if (items.length > mostItems) throw tooLarge(`there are ${items.length} ${key}, and the limit is ${mostItems}`);
  return items;
}

function checkedGlob(written: string): string {
  const glob = tidyGlob(written);
  const fault = globFault(glob);
  if (fault) throw usageError(`The glob "${glob}" ${fault}.`, "Write it from the project's root, such as src/api/**.");
  return glob;
}

const CHECKS: Record<Field["type"], (key: LabelKey, value: unknown, field: Field) => unknown> = {
  text: (key, value, { mostCharacters }) => checkedLine(key, value, mostCharacters),
  tags: checkedList,
  list: (key, value, field) => checkedList(key, typeof value === "string" ? [value] : value, field),
  globs: (key, value, field) =>
    distinctTags(
      checkedList(key, typeof value === "string" ? [value] : value, field)
        .flatMap(splitGlobs)
        .map(checkedGlob),
    ),
  switch(key, value) {
    if (typeof value === "boolean") return value;
    throw usageError(`${key} must be true or false.`);
  },
  fraction(key, value) {
    if (isBetween(value, 0, 1)) return value;
    throw usageError(`The ${key} must be a number from 0 to 1.`);
  },
};

/** The labels as they will be stored: checked, trimmed and with their fallbacks. Null counts as absent. */
export function checkedLabels(given: GivenLabels | Partial<Labels>): Labels {
  return labelsFrom((key, field) => {
    if ((given[key] ?? null) === null) return null;
    const value = CHECKS[field.type](key, given[key], FIELDS[key]);
    refuseCredentials({ [key]: [value].flat().join("\n") });
    return value;
  });
}

/** Names the field and the kind of credential, and never its text. */
export function refuseCredentials(fields: Record<string, string | null | undefined>): void {
  for (const [name, text] of Object.entries(fields)) {
    const [credential] = findCredentials(text ?? "");
    if (credential) {
      throw new LerimError("policy", `Refused (policy): there is a credential (${credential.kind}) in the ${name}.`, {
        hint: "Say where the secret is kept, and leave out its value: git history keeps whatever is written.",
      });
    }
  }
}

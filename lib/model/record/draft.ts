import { LerimError, usageError } from "../error.js";
import { findCredentials } from "../text/credentials.js";
import { firstHeading, joinLines, shorten, withUnixLineEnds } from "../text/markdown.js";
import { sentences } from "../text/sentences.js";
import { EARLIEST, LATEST } from "../time/time.js";
import { DEFAULT_CONFIDENCE, DEFAULT_KIND, type Draft, FOLDER_OF, MAX_BODY_BYTES } from "./records.js";

export type CompleteDraft = Required<Omit<Draft, "created" | "source">> & Pick<Draft, "created" | "source">;

const MAX_CHARACTERS = { title: 1000, kind: 100, source: 1000, tag: 100 };
const MAX_TAGS = 64;
const DERIVED_TITLE_LENGTH = 160;

/**
 * A draft as it will be stored: checked, trimmed and with its defaults. Null counts as absent.
 * Throws a LerimError with the code "usage", "size" or "policy".
 */
export function completeDraft(draft: Draft): CompleteDraft {
  if (typeof draft !== "object" || draft === null) throw usageError("A memory must be an object with a body.");
  const body = withUnixLineEnds(checkedText("body", draft.body)).trim();
  if (body === "") throw usageError("The body is empty.", "Give the text to remember.");
  const bytes = new TextEncoder().encode(body).length;
  if (bytes > MAX_BODY_BYTES) {
    throw tooLarge(`the body is ${Math.ceil(bytes / 1024)} KB, and the limit is ${MAX_BODY_BYTES / 1024} KB`);
  }
  const title = checkedLine("title", draft.title);
  const kind = checkedLine("kind", draft.kind) || DEFAULT_KIND;
  const source = checkedLine("source", draft.source);
  const tags = checkedTags(draft.tags ?? []);

  const primitive = draft.primitive ?? "learning";
  if (typeof primitive !== "string" || !Object.hasOwn(FOLDER_OF, primitive)) {
    throw usageError("The primitive must be decision, learning or summary.");
  }
  const confidence = draft.confidence ?? DEFAULT_CONFIDENCE;
  if (!isBetween(confidence, 0, 1)) throw usageError("The confidence must be a number from 0 to 1.");
  const created = draft.created ?? undefined;
  if (created !== undefined && !isBetween(created, EARLIEST, LATEST)) {
    throw usageError("`created` must be a time in milliseconds since 1970.");
  }
  refuseCredentials({ title, body, kind, source, tags: tags.join("\n") });

  return {
    title: title || titleFrom(body),
    body,
    primitive,
    kind,
    confidence,
    tags,
    ...(created === undefined ? {} : { created: Math.floor(created) }),
    ...(source === "" ? {} : { source }),
  };
}

/** Throws a "policy" LerimError that names the field and the kind of credential, and never its text. */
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

/** The distinct tags of `a, b`, `a; b` or `#a #b`. */
export function splitTags(text: string): string[] {
  const words = text.trim().split(/[\s,]+/);
  const areHashtags = words.every((word) => /^#[^\d#]/.test(word));
  return distinctTags(areHashtags ? words.map((word) => word.slice(1)) : text.split(/[,;，、\n]/));
}

export function distinctTags(tags: readonly string[]): string[] {
  return [...new Set(tags.map(joinLines))].filter((tag) => tag !== "");
}

/** The title of a memory that was given none. */
export function titleFrom(body: string): string {
  const heading = firstHeading(body);
  if (heading?.line === 1) return shorten(joinLines(heading.text) || body, DERIVED_TITLE_LENGTH);
  const parts = sentences(body.slice(0, 2000));
  const isShortClaim = parts.length <= 2 && body.length <= DERIVED_TITLE_LENGTH && !body.includes("\n");
  return shorten(joinLines(isShortClaim ? body : parts[0]) || "Untitled", DERIVED_TITLE_LENGTH);
}

function checkedText(name: string, value: unknown): string {
  if (typeof value !== "string") throw usageError(`The ${name} must be text.`);
  // Under the u flag the range matches only a surrogate without its pair, which UTF-8 cannot hold.
  if (value.includes("\0") || /[\ud800-\udfff]/u.test(value)) {
    throw usageError(`The ${name} holds a NUL or half of a Unicode character, so it is not text.`);
  }
  return value;
}

function checkedLine(name: keyof typeof MAX_CHARACTERS, value: unknown): string {
  const line = joinLines(checkedText(name, value ?? ""));
  const limit = MAX_CHARACTERS[name];
  if (line.length > limit && [...line].length > limit) throw tooLarge(`a ${name} is limited to ${limit} characters`);
  return line;
}

function checkedTags(value: unknown): string[] {
  if (!Array.isArray(value)) throw usageError("The tags must be a list of strings.");
  const tags = distinctTags(Array.from(value, (tag) => checkedLine("tag", tag)));
  if (tags.length > MAX_TAGS) throw tooLarge(`there are ${tags.length} tags, and the limit is ${MAX_TAGS}`);
  return tags;
}

function isBetween(value: unknown, low: number, high: number): boolean {
  return typeof value === "number" && value >= low && value <= high;
}

function tooLarge(cause: string): LerimError {
  return new LerimError("size", `Refused (size): ${cause}.`, {
    hint: "Shorten it, or split it into several memories.",
  });
}

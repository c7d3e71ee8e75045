import { usageError } from "../error.js";
import { firstHeading, joinLines, shorten, withUnixLineEnds } from "../text/markdown.js";
import { isAllPrivate, withoutPrivateFields } from "../text/private-text.js";
import { sentences } from "../text/sentences.js";
import { EARLIEST, LATEST } from "../time/time.js";
import { checkedLabels, checkedLine, checkedText, isBetween, refuseCredentials, tooLarge } from "./checks.js";
import type { Labels } from "./fields.js";
import { MAX_BODY_BYTES, MAX_TITLE_LENGTH } from "./limits.js";
import { FOLDER_OF } from "./names.js";
import type { Draft, Primitive } from "./records.js";

export interface CompleteDraft extends Omit<Labels, "source">, Pick<Draft, "created" | "source"> {
  title: string;
  body: string;
  primitive: Primitive;
}

const DERIVED_TITLE_LENGTH = 160;

/**
 * A draft as it will be stored: checked, trimmed, less what is marked private, and with its defaults.
 * Null counts as absent.
 * Throws a LerimError with the code "usage", "size" or "policy".
 */
export function completeDraft(given: Draft): CompleteDraft {
  if (typeof given !== "object" || given === null) throw usageError("A memory must be an object with a body.");
  if (isAllPrivate(checkedText("body", given.body)))
    throw usageError("All of the text is marked <private>, so nothing was stored.");
  const draft = withoutPrivateFields(given);
  const body = withUnixLineEnds(draft.body).trim();
  if (body === "") throw usageError("The body is empty.", "Give the text to remember.");
  const bytes = new TextEncoder().encode(body).length;
  if (bytes > MAX_BODY_BYTES) {
    throw tooLarge(`the body is ${Math.ceil(bytes / 1024)} KB, and the limit is ${MAX_BODY_BYTES / 1024} KB`);
  }
  const title = checkedLine("title", draft.title ?? "", MAX_TITLE_LENGTH);
  const { source, ...labels } = checkedLabels(draft);
  const primitive = draft.primitive ?? "learning";
  if (typeof primitive !== "string" || !Object.hasOwn(FOLDER_OF, primitive)) {
    throw usageError("The primitive must be decision, learning or summary.");
  }
  const created = draft.created ?? undefined;
  if (created !== undefined && !isBetween(created, EARLIEST, LATEST)) {
    throw usageError("`created` must be a time in milliseconds since 1970.");
  }
  refuseCredentials({ title, body });

  return {
    title: title || titleFrom(body),
    body,
    primitive,
    ...labels,
    ...(created === undefined ? {} : { created: Math.floor(created) }),
    ...(source === null ? {} : { source }),
  };
}

/** The title of a memory that was given none. */
export function titleFrom(body: string): string {
  const heading = firstHeading(body);
  if (heading?.line === 1) return shorten(joinLines(heading.text) || body, DERIVED_TITLE_LENGTH);
  const parts = sentences(body.slice(0, 2000));
  const isShortClaim = parts.length <= 2 && body.length <= DERIVED_TITLE_LENGTH && !body.includes("\n");
  return shorten(joinLines(isShortClaim ? body : parts[0]) || "Untitled", DERIVED_TITLE_LENGTH);
}

/** Masks the copies that lerim makes of a text. Cut or in lower case, a credential no longer fits any pattern. */
import { slugOf } from "../format/paths.js";
import { findCredentials, maskCredentials } from "../text/credentials.js";
import { titleFrom } from "./draft.js";

/** Fewer characters than this could be in a path by chance. */
const TELLING_LENGTH = 7;

interface Text {
  title: string;
  body: string;
}

/** A title that was made from the body is made again from the masked one. */
export function maskedText({ title, body }: Text): Text {
  const maskedBody = maskCredentials(body);
  const isCopy = maskedBody !== body && title === titleFrom(body);
  return { title: isCopy ? titleFrom(maskedBody) : maskCredentials(title), body: maskedBody };
}

/** The path of a file that may be named after `text`, and so after all or the start of a credential in it. */
export function maskedPath(path: string, text: string): string {
  let masked = maskCredentials(path);
  for (const { index, length } of findCredentials(text)) {
    const slug = slugOf(text.slice(index, index + length));
    const start = masked.lastIndexOf(slug.slice(0, TELLING_LENGTH));
    if (start < 0 || slug.length < TELLING_LENGTH) continue;
    let shared = TELLING_LENGTH;
    while (shared < slug.length && masked[start + shared] === slug[shared]) shared++;
    masked = `${masked.slice(0, start)}[redacted]${masked.slice(start + shared)}`;
  }
  return masked;
}

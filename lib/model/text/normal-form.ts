/** Up to this length, even a text of nothing but marks is quick to normalize. */
const SHORT_TEXT = 1000;

/**
 * `text.normalize(form)` in linear time. Normalizing sorts each run of combining marks in quadratic time, so a run of
 * over 30 is broken with a grapheme joiner, after Unicode's stream-safe format (UAX #15).
 */
export function normalized(text: string, form: "NFC" | "NFKD"): string {
  const safe = text.length > SHORT_TEXT ? text.replace(/[\p{M}\uff9e\uff9f]{31}/gu, "$&\u034f") : text;
  return safe.normalize(form);
}

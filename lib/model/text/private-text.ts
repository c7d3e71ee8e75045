const CODE_OR_TAG = /(?<!`)`+[^`\n]+`+|<(\/?)private(?:\s+[\w-]+=[^<>]{0,200})?\s{0,20}>/gi;
const OPENING = /<private\b/i;
/** No stored text holds it, so it can stand between the items of a list. */
const BETWEEN_ITEMS = "\0";

export const PRIVATE_LEFT_OUT = "Left out the text marked <private>";

/** The text less its `<private>` spans. They nest, an unclosed one runs to the end, and a tag in a code span is a mention. */
export function withoutPrivate(text: string): string {
  if (!OPENING.test(text)) return text;
  const kept: string[] = [];
  let [from, depth, mention] = [0, 0, -1];
  for (const { 0: found, 1: slash, index } of text.matchAll(CODE_OR_TAG)) {
    if (slash === undefined) {
      const inside = found.search(OPENING);
      if (!depth && inside >= 0) mention = index + inside;
    } else if (!slash) {
      if (!depth++) kept.push(text.slice(from, index));
      mention = -1;
    } else if (depth ? !--depth : mention >= 0) {
      // A stray backtick made the opening tag look like a mention.
      if (mention >= 0) kept.push(text.slice(from, mention));
      [from, mention] = [index + found.length, -1];
      if (text[from] === " " && kept.at(-1)?.endsWith(" ")) from++;
    }
  }
  return kept.join("") + (depth ? "" : text.slice(from));
}

function valueWithoutPrivate(value: unknown): unknown {
  if (typeof value === "string") return withoutPrivate(value);
  if (!Array.isArray(value) || value.some((item) => typeof item !== "string")) return value;
  // A list that was typed with commas may have been split inside a span.
  const whole = value.join(BETWEEN_ITEMS);
  const kept = withoutPrivate(whole);
  return kept === whole ? value : kept.split(BETWEEN_ITEMS).filter((item) => item.trim());
}

/** The same for each text and list in `fields`. Where none is marked it returns `fields` itself, and `tell` is not called. */
export function withoutPrivateFields<Fields extends object>(fields: Fields, tell?: (note: string) => void): Fields {
  const changed = Object.entries(fields)
    .map(([key, value]) => ({ key, value, kept: valueWithoutPrivate(value) }))
    .filter(({ value, kept }) => !Object.is(kept, value));
  if (!changed.length) return fields;
  tell?.(`${PRIVATE_LEFT_OUT} in the ${changed.map(({ key }) => key).join(", ")}.`);
  return { ...fields, ...Object.fromEntries(changed.map(({ key, kept }) => [key, kept])) };
}

export function isAllPrivate(text: string): boolean {
  return text.trim() !== "" && withoutPrivate(text).trim() === "";
}

/** What an agent sent. Any field may be missing, null or of another type. */
export type Fields = Readonly<Record<string, unknown>>;

export function text(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function fields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

/** As `fields`, for an object that some agents send as JSON text. */
export function decodedFields(value: unknown): Fields {
  try {
    return fields(typeof value === "string" ? JSON.parse(value) : value);
  } catch {
    return {};
  }
}

/** Cursor on Windows writes a path as a URL's, `/c:/Users`. */
export function path(value: unknown): string | undefined {
  return text(value)?.replace(/^\/(?=[a-z]:[\\/])/i, "");
}

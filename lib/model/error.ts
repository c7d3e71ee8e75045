import { type Hint, hintText } from "./hint.js";

/** A failure that the user can fix. `code` is stable; `hint` names the next step. */
export class LerimError extends Error {
  override readonly name = "LerimError";
  readonly code: string;
  readonly hint: string | undefined;
  /** The hint with its commands as data. */
  readonly advice: Hint | undefined;

  constructor(code: string, message: string, options: { hint?: Hint; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.advice = options.hint;
    this.hint = options.hint && hintText(options.hint);
  }
}

/** The caller's arguments are wrong. The CLI exits 2 for this code and 1 for every other. */
export function usageError(message: string, hint?: Hint): LerimError {
  return new LerimError("usage", message, { hint });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

import { LerimError } from "../error.js";
import type { Problem } from "../record/records.js";
import { maskCredentials } from "../text/credentials.js";
import { joinLines, shorten } from "../text/markdown.js";

/** Why a file cannot be read, and on which line. */
export class Fault extends LerimError {
  readonly problem: Problem;

  constructor(line: number, message: string, code: Problem["code"] = "unreadable") {
    super(code, message);
    this.problem = { type: "problem", line, code, message };
  }
}

/** A value from a file, made fit for a message. */
export function shown(value: string): string {
  return JSON.stringify(shorten(joinLines(maskCredentials(value)), 60));
}

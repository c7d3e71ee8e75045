import { LerimError, messageOf } from "../../lib/model/error.js";
import type { Hint } from "../../lib/model/hint.js";
import { maskCredentials } from "../../lib/model/text/credentials.js";

export interface Failure {
  code: string;
  message: string;
  hint: string | null;
}

/** Any error as the user should read it. It is masked, since it may quote an argument or what git said. */
export async function describeFailure(
  error: unknown,
  spell: (advice: Hint) => string | Promise<string>,
): Promise<Failure> {
  const { code, advice } = error instanceof LerimError ? error : { code: "failed", advice: systemHint(error) };
  return {
    code,
    message: maskCredentials(messageOf(error)),
    hint: advice ? maskCredentials(await spell(advice)) : null,
  };
}

function systemHint(error: unknown): string {
  const isSystem = error instanceof Error && "syscall" in error;
  return isSystem
    ? "Check that path, its permissions and the free space."
    : "This is a fault in lerim. LERIM_DEBUG=1 shows where.";
}

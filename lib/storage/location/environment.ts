import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { usageError } from "../../model/error.js";
import type { Hint } from "../../model/hint.js";
import { parseInstant } from "../../model/time/time.js";

export type Variables = Readonly<Record<string, string | undefined>>;

/** All that the library knows of the process it runs in. */
export interface Environment {
  cwd: string;
  variables: Variables;
  /** The user's home folder. */
  home: string;
  /** The folder of the global store. */
  globalRoot: string;
  now(): number;
  /** Tells the user something that is not part of a result. */
  note(text: Hint): void;
}

export function createEnvironment(cwd: string, variables: Variables, note: Environment["note"]): Environment {
  const home = variables.HOME || variables.USERPROFILE || homedir();
  const fixed = variables.LERIM_NOW ? fixedClock(variables.LERIM_NOW) : null;
  return {
    cwd: resolve(cwd),
    variables,
    home,
    globalRoot: resolve(cwd, variables.LERIM_HOME || join(home, ".lerim")),
    now: () => fixed ?? Date.now(),
    note,
  };
}

function fixedClock(text: string): number {
  try {
    return parseInstant(text, "start");
  } catch {
    throw usageError(
      `LERIM_NOW is "${text}", which is not an instant.`,
      "Write it as 2031-03-01T09:00:00Z, or unset it.",
    );
  }
}

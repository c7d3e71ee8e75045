import { setTimeout } from "node:timers/promises";
import { LerimError, messageOf, usageError } from "../../model/error.js";
import { oneLine } from "../../model/text/plain-text.js";
import {
  type Direction,
  isAutoSyncOn,
  recordAttempt,
  type SyncFailure,
  switchAutoSync,
} from "../../storage/workspace/auto-sync-file.js";
import { masked } from "../core/present.js";
import type { Session } from "../core/session.js";
import { noRemoteError, sharedRepository } from "../sharing/exchange.js";
import { pull } from "../sharing/pull.js";
import { push } from "../sharing/push.js";
import { syncFailures } from "./standing.js";

export interface AutoSync {
  on: boolean;
  failures: SyncFailure[];
}

const LIMIT_MINUTES = 2;

async function attempt(session: Session, direction: Direction): Promise<void> {
  const failure = await Promise.race([
    (direction === "pull" ? pull : push)(session, { unattended: true }).then(
      () => null,
      (error) => `${messageOf(error)} ${(error instanceof LerimError && error.hint) || ""}`,
    ),
    setTimeout(LIMIT_MINUTES * 60_000, `It did not finish in ${LIMIT_MINUTES} minutes.`, { ref: false }),
  ]);
  recordAttempt(session.target, direction, failure && oneLine(masked(failure), 600));
}

/**
 * Turns automatic sync on or off for this store on this machine, or with no action tells how it stands.
 * `pull` and `push` are what a conversation's start and end run, and do nothing while it is off.
 */
export async function autoSync(session: Session, action?: string): Promise<AutoSync> {
  const { target } = session;
  if (action === "on" && !(await sharedRepository(target))) throw noRemoteError(target);
  if (action === "on" || action === "off") switchAutoSync(target, action === "on");
  else if (action === "pull" || action === "push") {
    if (isAutoSyncOn(target)) await attempt(session, action);
  } else if (action !== undefined) throw usageError(`"${action}" is not an action.`, "Give on, off, pull or push.");
  return { on: isAutoSyncOn(target), failures: syncFailures(target) };
}

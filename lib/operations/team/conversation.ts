import { type Hint, hint, hintText, suggest } from "../../model/hint.js";
import { isAutoSyncOn } from "../../storage/workspace/auto-sync-file.js";
import type { Session } from "../core/session.js";
import { differsFromRemote, syncFailures, unpushedSince, waiting } from "./standing.js";

const DAY_MS = 86_400_000;

async function notices({ target, environment }: Session): Promise<Hint[]> {
  const failures = syncFailures(target);
  // What the remote said is left to `status`: its words are not for an agent to act on.
  if (failures.length)
    return [hint`lerim's automatic ${failures[0].direction} failed, and ${suggest("status")} says why.`];
  const [waits, since] = await Promise.all([waiting(target), unpushedSince(target)]);
  const lines: Hint[] = [];
  if (waits === "store")
    lines.push(
      hint`This project's team keeps memory on its remote, and this clone has none of it. ${suggest("setup")} brings it.`,
    );
  if (waits === "memory" && !isAutoSyncOn(target))
    lines.push(hint`The team's memory on the remote is ahead of this clone's. ${suggest("pull")} brings it.`);
  if (since !== null && environment.now() - since >= DAY_MS)
    lines.push(
      hint`Memory written here has lain unpushed since ${new Date(since).toISOString().slice(0, 10)}. ${suggest("push")} shares it.`,
    );
  return lines;
}

/** Says where the store is out of step with the team's, and starts an automatic pull. It waits for no network. */
export async function conversationStarts(session: Session): Promise<string[]> {
  // A damaged ref must not cost the agent its opening.
  const lines = await notices(session).catch(() => []);
  if (isAutoSyncOn(session.target)) (await import("./background.js")).startExchange(session, "pull");
  return lines.map((line) => `Tell the user, and leave the choice to them: ${hintText(line)}`);
}

/** Starts an automatic push, if there is anything to send. */
export async function conversationEnds(session: Session): Promise<void> {
  if (isAutoSyncOn(session.target) && differsFromRemote(session.target))
    (await import("./background.js")).startExchange(session, "push");
}

import { oneLine } from "../../model/text/plain-text.js";
import { sendQueues } from "../core/send-queues.js";
import type { Session } from "../core/session.js";
import { view } from "../core/view.js";
import { type Habit, lateIn } from "../habits/habits.js";
import { brief } from "./brief.js";
import { type Card, cards } from "./cards.js";
import { recent } from "./recent.js";

export interface Sitting {
  cards: Card[];
  brief: string;
  recent: string;
  due: Habit[];
}

/** Opens a stretch of work: sends the queue, and gathers all that there is to know. It saves no page. */
export async function sitting(session: Session, { budget }: { budget?: number } = {}): Promise<Sitting> {
  await sendQueues(session);
  const snapshots = await view(session);
  const [lately, durable] = await Promise.all([
    recent(session, snapshots[0], oneLine),
    brief(session, snapshots, oneLine, { budget }),
  ]);
  return {
    cards: cards(session),
    brief: durable.lines.join("\n"),
    recent: lately.lines.join("\n"),
    due: lateIn(snapshots, session.environment.now()),
  };
}

/** The brief as of now, in plain text. */
export async function currentBrief(session: Session, { budget }: { budget?: number } = {}): Promise<string> {
  return (await brief(session, await view(session), oneLine, { budget })).lines.join("\n");
}

/** The working memory as of now, in plain text. */
export async function currentWorkingMemory(session: Session): Promise<string> {
  const [snapshot] = await view({ ...session, locations: [session.target] });
  return (await recent(session, snapshot, oneLine)).lines.join("\n");
}

import type { Conversation } from "../../storage/workspace/conversation.js";

/** What hooks keep between the events of a conversation: ids and numbers, and no text of a prompt. */
export interface Task {
  /** How well the latest request fits each of its nearest memories, best first. */
  interest: Record<string, number>;
  /** How many memories have come since that request. */
  shown: number;
  /** The memories that the opening held. */
  opening: string[];
}

export function readTask(told: Conversation): Task {
  return { interest: {}, shown: 0, opening: [], ...told.load("task") };
}

export function updateTask(told: Conversation, change: (task: Task) => Partial<Task>): void {
  const task = readTask(told);
  const next = { ...task, ...change(task) };
  if (JSON.stringify(next) !== JSON.stringify(task)) told.save("task", next);
}

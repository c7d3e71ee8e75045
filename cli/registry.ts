import { COMMAND_WORDS } from "./command-words.js";
import type { Command } from "./parse/command.js";

export interface Topic {
  title: string;
  /** The first words of its commands, so that one can run without loading the other topics. */
  words: string[];
  load(): Promise<{ commands: Command[] }>;
}

export const TOPICS: readonly Topic[] = [
  { title: "Set up", words: COMMAND_WORDS.setup, load: () => import("./commands/setup.js") },
  {
    title: "Write and find",
    words: COMMAND_WORDS.memories,
    load: () => import("./commands/memories.js"),
  },
  {
    title: "Keep it true",
    words: COMMAND_WORDS.changes,
    load: () => import("./commands/changes.js"),
  },
  { title: "Numbers and cards", words: COMMAND_WORDS.habits, load: () => import("./commands/habits.js") },
  {
    title: "Share and review",
    words: COMMAND_WORDS.sharing,
    load: () => import("./commands/sharing.js"),
  },
  {
    title: "Agents",
    words: COMMAND_WORDS.agents,
    load: () => import("./commands/agents.js"),
  },
  { title: "Connect an agent", words: COMMAND_WORDS.connect, load: () => import("./commands/connect.js") },
  { title: "The store", words: COMMAND_WORDS.store, load: () => import("./commands/store.js") },
  { title: "In and out", words: COMMAND_WORDS.transfer, load: () => import("./commands/transfer.js") },
  { title: "Look at it", words: COMMAND_WORDS.report, load: () => import("./commands/report.js") },
];

/** What the commands that share a first word are for. */
export const GROUPS: Readonly<Record<string, string>> = {
  memory: "Add, list, search or reset memories",
  "working-memory": "The last two hours, as a page",
  "context-brief": "The durable view, as a page",
  project: "Name projects, for --project",
};

export async function allCommands(): Promise<Command[]> {
  return (await Promise.all(TOPICS.map((topic) => topic.load()))).flatMap(({ commands }) => commands);
}

import type { Command } from "./parse/command.js";

export interface Topic {
  title: string;
  /** The first words of its commands, so that one can run without loading the other topics. */
  words: string[];
  load(): Promise<{ commands: Command[] }>;
}

export const TOPICS: readonly Topic[] = [
  {
    title: "Write and find",
    words: ["remember", "search", "show", "memory"],
    load: () => import("./commands/memories.js"),
  },
  {
    title: "Keep it true",
    words: ["forget", "supersede", "restore", "consolidate", "history", "stale"],
    load: () => import("./commands/changes.js"),
  },
  { title: "Numbers and cards", words: ["habit", "due", "cards"], load: () => import("./commands/habits.js") },
  {
    title: "Share and review",
    words: ["remote", "commit", "push", "pull", "propose", "diff", "check"],
    load: () => import("./commands/sharing.js"),
  },
  {
    title: "Agents",
    words: ["sitting", "working-memory", "context-brief", "hook", "mcp"],
    load: () => import("./commands/agents.js"),
  },
  { title: "Connect an agent", words: ["connect", "disconnect"], load: () => import("./commands/connect.js") },
  { title: "The store", words: ["init", "status", "project", "completion"], load: () => import("./commands/store.js") },
  { title: "In and out", words: ["import", "export", "sync", "ask"], load: () => import("./commands/transfer.js") },
  { title: "Look at it", words: ["report"], load: () => import("./commands/report.js") },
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

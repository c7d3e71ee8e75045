// This file imports nothing, because the launcher reads it before any other code is loaded.

/** The first words of the commands in each file of `commands/`. */
export const COMMAND_WORDS = {
  setup: ["setup", "auto-sync"],
  memories: ["remember", "search", "about", "show", "memory"],
  changes: [
    "review",
    "cue",
    "edit",
    "keep",
    "forget",
    "purge",
    "supersede",
    "restore",
    "consolidate",
    "history",
    "stale",
  ],
  habits: ["habit", "due", "cards"],
  sharing: ["remote", "commit", "push", "pull", "propose", "diff", "check"],
  agents: ["sitting", "working-memory", "context-brief", "hook", "mcp"],
  connect: ["connect", "disconnect"],
  store: ["init", "status", "project", "completion"],
  transfer: ["import", "export", "sync", "ask"],
  report: ["report"],
};

/** The second words of `memory`, whose commands share little code. */
export const MEMORY_WORDS = ["add", "list", "search", "reset"];

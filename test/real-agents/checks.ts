/** Where the agent starts, and the flags that `connect` had at the project's root. */
export const SETUPS = [
  { name: "from the root", folder: ".", flags: [] },
  { name: "from a subfolder", folder: "service", flags: [] },
  { name: "from a subfolder, with `--global`", folder: "service", flags: ["--global"] },
];

export const CHECKS = {
  opening: "The opening",
  prompt: "A prompt's memory",
  read: "A file's, on reading",
  write: "A file's, on writing",
  command: "A command's",
  failure: "A failure's",
  subagent: "A subagent's opening",
  resume: "One opening after resuming",
  mcp: "An MCP write",
};

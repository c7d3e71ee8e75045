const PERSONAL_NAME = /(?:[^/]\.(?:local|personal|private)\.\w+|\/AGENTS\.override\.md)$/i;
const AGENT_MEMORY = /\/MEMORY\.md$|\/\.claude\/agent-memory-local\/|\/projects\/-[^/]*\/memory\//;

/** Whether a file's path says that it is one person's: `CLAUDE.local.md`, or what an agent keeps for itself. */
export function isPersonalFile(path: string): boolean {
  return PERSONAL_NAME.test(path) || AGENT_MEMORY.test(path);
}

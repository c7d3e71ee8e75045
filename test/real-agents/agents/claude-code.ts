export const claudeCode = {
  name: "claude-code",
  title: "Claude Code",
  package: "@anthropic-ai/claude-code",
  version: "2.1.358",
  program: "claude",
  prepare(project, { url, key }) {
    const trusted = { hasTrustDialogAccepted: true, enabledMcpjsonServers: ["lerim"] };
    project.in(project.home).write({ ".claude.json": JSON.stringify({ projects: { [project.cwd]: trusted } }) });
    return {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: key,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
    };
  },
  start: (prompt) => ["-p", prompt, "--permission-mode", "default", "--allowedTools", "Read,Write,Bash,Agent"],
  resume: (prompt) => ["-p", prompt, "--continue"],
  turns: {
    read: (path) => ({ tool: "Read", input: { file_path: path } }),
    write: (path, content) => ({ tool: "Write", input: { file_path: path, content } }),
    shell: (command) => ({ tool: "Bash", input: { command } }),
    mcp: (tool, input) => ({ tool: `mcp__lerim__${tool}`, input }),
    delegate: (prompt) => [
      {
        tool: "Agent",
        input: { description: "Help", prompt, subagent_type: "general-purpose", run_in_background: false },
      },
    ],
  },
};

export const opencode = {
  name: "opencode",
  title: "OpenCode",
  package: "opencode-ai",
  version: "1.19.5",
  program: "opencode",
  prepare: (_project, { url, key }) => ({
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      model: "anthropic/claude-sonnet-4-5",
      provider: { anthropic: { options: { baseURL: url, apiKey: key } } },
    }),
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    npm_config_offline: "true",
  }),
  start: (prompt) => ["run", prompt],
  resume: (prompt) => ["run", "--continue", prompt],
  turns: {
    read: (filePath) => ({ tool: "read", input: { filePath } }),
    write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Run a command" } }),
    mcp: (tool, input) => ({ tool: `lerim_${tool}`, input }),
    delegate: (prompt) => [{ tool: "task", input: { description: "Help", prompt, subagent_type: "general" } }],
  },
};

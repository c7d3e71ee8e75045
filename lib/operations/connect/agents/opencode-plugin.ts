/** OpenCode has no command hooks, so this plugin sends its events to `lerim hook` under Claude Code's names. */
export const OPENCODE_PLUGIN = `// Gives OpenCode this project's memory. Written by \`lerim connect opencode\`. Without lerim it does nothing.
// prettier-ignore
import { exec } from "node:child_process";

// prettier-ignore
const TOOLS = ["read", "edit", "write", "multiedit", "apply_patch", "patch", "bash"];

// prettier-ignore
export const Lerim = async ({ directory }) => {
  const ask = (hook_event_name, session_id, fields) =>
    new Promise((resolve) => {
      const { stdin } = exec("lerim hook", { timeout: 10000, windowsHide: true }, (_error, out) => resolve(out));
      stdin.on("error", () => {});
      stdin.end(JSON.stringify({ hook_event_name, session_id, cwd: directory, lerim_agent: "opencode", ...fields }));
    })
      .then((out) => JSON.parse(out).hookSpecificOutput.additionalContext)
      .catch(() => undefined);

  // Why each session needs an opening. It joins a message, and so is still there when the session is resumed.
  const unopened = new Map();
  const opening = (id) => {
    const source = unopened.get(id);
    return unopened.delete(id) && ask("SessionStart", id, { source });
  };

  return {
    async event({ event: { type, properties } }) {
      if (type === "session.created") unopened.set(properties.info.id, properties.info.parentID ? "subagent" : "startup");
      if (type === "session.compacted") unopened.set(properties.sessionID, "compact");
      // A session has no end of its own.
      if (type === "session.idle") await ask("SessionEnd", properties.sessionID);
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      const prompt = parts.flatMap((part) => (part.type === "text" && !part.synthetic ? part.text : [])).join("\\n");
      const notes = [await opening(sessionID), await ask("UserPromptSubmit", sessionID, { prompt })];
      const text = notes.filter(Boolean).join("\\n\\n");
      if (!text || !parts.length) return;
      const id = parts.at(-1).id + "lerim";
      parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },
    async "tool.execute.after"({ tool, sessionID, args }, result) {
      if (!TOOLS.includes(tool) || !result) return;
      const tool_response = tool === "bash" ? { output: result.output, exitCode: result.metadata?.exit } : {};
      const call = { tool_name: tool, tool_input: args, tool_response };
      const notes = [await opening(sessionID), await ask("PostToolUse", sessionID, call)];
      result.output = [result.output, ...notes.filter(Boolean)].join("\\n\\n");
    },
  };
};
`;

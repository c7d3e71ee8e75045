import { extname } from "node:path";
import type { ToolUse } from "../../lib/operations/hooks/context.js";
import { decodedFields, type Fields, fields, path, text } from "./fields.js";

/** Every agent's tool names, in lower case. */
const TOOLS = {
  read: ["read", "read_file"],
  search: ["grep"],
  edit: ["edit", "write", "multiedit", "notebookedit", "delete", "replace", "write_file"],
  patch: ["apply_patch", "patch"],
  shell: ["bash", "powershell", "shell", "run_shell_command"],
};

function patchedFiles(patch: string): string[] {
  const headers = patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm);
  return [...headers].map(([, file]) => file.trim());
}

/** What a command printed and whether it failed, as far as the agent says. Before the call, neither. */
function outcome(input: Fields): Pick<ToolUse, "output" | "failed"> {
  // Claude Code's PostToolUseFailure.
  if (text(input.error)) return { output: text(input.error), failed: true };
  // Codex gives no exit code.
  if (text(input.tool_response)) return { output: text(input.tool_response) };
  const response = decodedFields(input.tool_response ?? input.tool_output);
  const report = text(response.llmContent);
  // Gemini CLI writes the code after the output, and leaves out a zero.
  if (report) return { output: report, failed: /^Exit Code: -?[1-9]/m.test(report) };
  const output = [response.output, response.stdout, response.stderr].filter(text).join("\n");
  if (!output) return text(input.tool_output) ? { output: text(input.tool_output) } : {};
  const code = response.exitCode ?? fields(response.metadata).exit;
  if (typeof code === "number") return { output, failed: code !== 0 };
  // Claude Code sends PostToolUse only after a success.
  return "interrupted" in response ? { output, failed: false } : { output };
}

/** A tool call in lerim's terms, with the folder that the call itself names. Null if it names no file or command. */
export function toolUse(input: Fields): (ToolUse & { folder?: string }) | null {
  const name = text(input.tool_name)?.toLowerCase() ?? "";
  const args = decodedFields(input.tool_input);
  if (TOOLS.shell.includes(name)) {
    const command = text(args.command);
    const folder = path(args.workdir) ?? path(args.dir_path) ?? path(args.working_directory);
    return command ? { command, folder, ...outcome(input) } : null;
  }
  if (TOOLS.patch.includes(name)) {
    const edited = patchedFiles(text(args.command) ?? text(args.patchText) ?? "");
    return edited.length ? { edited } : null;
  }
  const file = path(args.file_path) ?? path(args.filePath) ?? path(args.notebook_path) ?? path(args.path);
  if (!file) return null;
  if (TOOLS.edit.includes(name)) return { edited: [file] };
  // Searching a folder reads no file in particular.
  return TOOLS.read.includes(name) || (TOOLS.search.includes(name) && extname(file)) ? { read: [file] } : null;
}

import fs from "node:fs";
import { join } from "node:path";
import { listTrajectories, NormalizationError, type NormalizedRecord, normalizeTranscript } from "@letta-ai/trajectory";
import { LerimError } from "../../model/error.js";
import type { Turn } from "../../model/importers/extraction.js";
import { withFile } from "../files.js";
import type { Environment } from "../location/environment.js";

export type Agent = "claude-code" | "codex";

export interface Transcript {
  agent: Agent;
  id: string;
  path: string;
  size: number;
  modified: number;
}

const MAX_STRETCH_BYTES = 256 * 1024 * 1024;
/** What follows this in a file's name is the id that `codex resume` takes. */
const CODEX_PREFIX = /^rollout-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-/;
const HEAD_BYTES = [64 * 1024, 16 * 1024 * 1024];

/** Every transcript of these agents on this machine, the latest first. */
export async function listTranscripts(
  { variables, home }: Environment,
  agents: readonly Agent[],
): Promise<Transcript[]> {
  const codex = variables.CODEX_HOME || join(home, ".codex");
  const roots = {
    "claude-code": [join(variables.CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects")],
    codex: [join(codex, "sessions"), join(codex, "archived_sessions")],
  };
  const found: Transcript[] = [];
  for (const agent of agents) {
    for (const root of roots[agent]) {
      let cursor: string | undefined;
      do {
        const page = await listTrajectories({ source: agent, root, limit: 1000, cursor });
        for (const { id, path, sizeBytes = 0, updatedAt = "" } of page.items)
          found.push({
            agent,
            id: id.replace(CODEX_PREFIX, ""),
            path,
            size: sizeBytes,
            modified: Date.parse(updatedAt),
          });
        cursor = page.nextCursor;
      } while (cursor);
    }
  }
  return found.sort((a, b) => b.modified - a.modified);
}

function readBytes(path: string, from: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(
    0,
    withFile(path, "r", (descriptor) => fs.readSync(descriptor, bytes, 0, length, from)),
  );
}

/** The folder that a conversation began in, read from its first lines alone: most belong to other projects. */
export function folderOf({ path, size }: Transcript): string | null {
  for (const length of HEAD_BYTES) {
    const quoted = /"cwd":\s*("(?:[^"\\\n]|\\.){1,4096}")/.exec(
      readBytes(path, 0, Math.min(length, size)).toString(),
    )?.[1];
    if (quoted) return JSON.parse(quoted);
  }
  return null;
}

/** Whether it is a Codex subagent's, which copies its parent's turns and has the parent for a user. */
export function isSubagents({ agent, path, size }: Transcript): boolean {
  if (agent !== "codex") return false;
  const [firstLine] = readBytes(path, 0, Math.min(HEAD_BYTES[0], size)).toString().split("\n", 1);
  return /"source":\s*\{\s*"subagent"/.test(firstLine);
}

/** Claude Code records what is typed while it works as an attachment, which the reader passes over. */
function withQueuedAsTurn(line: string): string {
  if (!line.includes('"queued_command"') || !isJson(line)) return line;
  const { attachment, ...record } = JSON.parse(line);
  if (attachment?.type !== "queued_command" || attachment.commandMode !== "prompt") return line;
  return JSON.stringify({ ...record, type: "user", message: { role: "user", content: attachment.prompt } });
}

/** What was said from a byte offset on, and the offset to go on from. A line that is still being written is left for later. */
export function readStretch({ agent, path, size, modified }: Transcript, from: number): { turns: Turn[]; end: number } {
  if (size - from > MAX_STRETCH_BYTES) throw new LerimError("size", "Refused (size): more than 256 MB of it is new.");
  const bytes = readBytes(path, from, size - from);
  const lastLine = bytes.lastIndexOf(10) + 1;
  const length = isJson(bytes.toString("utf8", lastLine)) ? bytes.length : lastLine;
  // A resumed conversation keeps the lines of the one it resumed, and the reader refuses two ids in one file.
  const transcript = new TextDecoder()
    .decode(bytes.subarray(0, length))
    .replace(/"sessionId":\s*"[^"]*"/g, '"sessionId":"one"')
    .split("\n")
    .map(withQueuedAsTurn)
    .join("\n");
  try {
    const { records, diagnostics } = normalizeTranscript({
      source: agent,
      transcript,
      sourceContext: { partial: true },
    });
    const undated = diagnostics.some(({ code }) => code === "timestamps_synthesized");
    return { turns: records.flatMap((record) => turnOf(record, undated ? modified : null)), end: from + length };
  } catch (error) {
    if (error instanceof NormalizationError && /^missing_|^invalid_/.test(error.code))
      return { turns: [], end: from + length };
    throw error;
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Text that the agent's own program puts in the user's mouth. */
const NOT_TYPED =
  /^\s*(<[a-z][\w-]*[-_][\w-]+[ >]|\[Request interrupted|This session is being continued|# AGENTS\.md instructions|Base directory for this skill)/;

function turnOf(record: NormalizedRecord, time: number | null): Turn[] {
  if (record.role === "meta" || record.role === "reasoning" || !record.content) return [];
  const at = time ?? Date.parse(record.timestamp);
  // What a person types when they refuse a tool call is recorded as that tool's result.
  const objection =
    record.role === "tool"
      ? /^The user doesn't want to proceed[^\n]*the user said:\s*(.+)/s.exec(record.content)?.[1]
      : undefined;
  if (record.role === "tool") return objection ? [{ role: "user", text: objection, at }] : [];
  const text = record.role === "user" ? typedIn(record.content) : record.content;
  return text ? [{ role: record.role, text, at }] : [];
}

/** Codex puts the attached files, or the editor's open tabs, above the request, and a tag for each image beside it. */
function typedIn(content: string): string {
  const request = /^\s*# (?:Files mentioned|Context from).*?\n## My request for Codex:(.*)/s.exec(content)?.[1];
  const text = (request ?? content).replace(/<\/?image(?: name=[^<>]*)?>/g, "").trim();
  return NOT_TYPED.test(text) ? "" : text;
}

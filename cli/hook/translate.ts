import { isAbsolute, join } from "node:path";
import type { HookEvent } from "../../lib/operations/hooks/context.js";
import { type Fields, fields, path, text } from "./fields.js";
import { toolUse } from "./tool-use.js";

export interface HookArguments {
  event?: string;
  agent?: string;
  project?: string;
  global?: boolean;
  explain?: boolean;
}

/** An agent's hook in lerim's terms. */
export interface HookCall {
  happening: HookEvent;
  /** The folder in which the conversation began, where the agent says. */
  started?: string;
  /** The folder in which the agent is now, where it says. */
  cwd?: string;
  /** The object that gives this agent some context. */
  reply(context: string): object;
}

/** The agents' event names and lerim's own, in lower case and without dashes. */
const EVENTS: Record<HookEvent["event"], string[]> = {
  start: ["start", "sessionstart", "subagentstart"],
  end: ["end", "sessionend"],
  prompt: ["prompt", "userpromptsubmit", "beforeagent", "beforesubmitprompt"],
  compact: ["compact", "precompact", "precompress"],
  tool: ["tool", "pretooluse", "posttooluse", "posttoolusefailure", "aftertool"],
};

const GEMINI_EVENTS = ["BeforeAgent", "BeforeTool", "AfterTool", "PreCompress"];

export function isGemini(input: Fields, args: HookArguments, env: NodeJS.ProcessEnv): boolean {
  return (
    args.agent === "gemini" || !!env.GEMINI_PROJECT_DIR || GEMINI_EVENTS.includes(text(input.hook_event_name) ?? "")
  );
}

function isCursor(input: Fields, args: HookArguments): boolean {
  return args.agent === "cursor" || !!text(input.cursor_version);
}

/** The agent, where its input shows it. Gemini CLI and Cursor set Claude Code's variable too. */
function agentOf(input: Fields, args: HookArguments, env: NodeJS.ProcessEnv): string | undefined {
  if (isGemini(input, args, env)) return "gemini";
  if (isCursor(input, args)) return "cursor";
  const named = args.agent ?? text(input.lerim_agent);
  if (named) return named === "claude" ? "claude-code" : named;
  const transcript = text(input.transcript_path) ?? "";
  if (/rollout-[^\\/]*$/.test(transcript) || text(input.turn_id)) return "codex";
  return env.CLAUDE_PROJECT_DIR || /\.claude[\\/]projects/.test(transcript) ? "claude-code" : undefined;
}

/** Whether the agent would throw an answer away. A memory comes once, so it must wait for an event that delivers. */
function dropsContext(input: Fields, cursor: boolean): boolean {
  const fired = text(input.hook_event_name) ?? "";
  if (cursor) return /^(preToolUse|postToolUseFailure|subagentStart)$/i.test(fired);
  return fired === "BeforeTool" || (fired === "AfterTool" && !!fields(input.tool_response).error);
}

function happeningOf(input: Fields, named: string, gemini: boolean): HookEvent | null {
  const name = named.toLowerCase().replace(/[-_]/g, "");
  if (EVENTS.prompt.includes(name)) return { event: "prompt", prompt: text(input.prompt) ?? "" };
  if (EVENTS.end.includes(name)) return { event: "end" };
  if (EVENTS.tool.includes(name)) {
    const use = toolUse(input);
    return use && { event: "tool", ...use };
  }
  // Gemini CLI fires this before every turn, and only then decides whether to compress.
  if (EVENTS.compact.includes(name)) return gemini && input.trigger === "auto" ? null : { event: "compact" };
  if (!EVENTS.start.includes(name)) return null;
  const cause = input.hook_event_name === "SubagentStart" ? "subagent" : text(input.source);
  // Gemini CLI would read an opening as the user's own words, `@path` and all, so the first prompt carries it.
  if (gemini) return cause === "resume" ? null : { event: "compact" };
  return { event: "start", cause };
}

function usualName({ event }: HookEvent, gemini: boolean): string {
  if (event === "tool") return gemini ? "AfterTool" : "PostToolUse";
  return event === "start" ? "SessionStart" : gemini ? "BeforeAgent" : "UserPromptSubmit";
}

/** Reads any agent's hook input. Null where lerim has nothing to do. It touches no file, stream or global. */
export function translate(input: Fields, args: HookArguments, env: NodeJS.ProcessEnv): HookCall | null {
  const [gemini, cursor] = [isGemini(input, args, env), isCursor(input, args)];
  // An agent that lerim itself runs as a model gets no memories added to its prompt.
  if (env.LERIM_INSIDE_MODEL || dropsContext(input, cursor)) return null;
  const fired = text(input.hook_event_name);
  const happening = happeningOf(input, args.event ?? fired ?? "", gemini);
  if (!happening) return null;

  const started =
    path(env.CURSOR_PROJECT_DIR) ?? path([input.workspace_roots].flat()[0]) ?? path(env.CLAUDE_PROJECT_DIR);
  const cwd = path(input.cwd);
  const [base, own] = [cwd ?? started, happening.folder];
  const id = text(input.conversation_id) ?? text(input.session_id);
  return {
    happening: {
      ...happening,
      agent: happening.event === "tool" ? undefined : agentOf(input, args, env),
      // A subagent has a context of its own.
      conversation: id && id + (text(input.agent_id) ?? ""),
      folder: own && base && !isAbsolute(own) ? join(base, own) : (own ?? base),
      explain: !!(args.explain || env.LERIM_DEBUG),
    },
    started,
    cwd,
    reply: (context) =>
      cursor
        ? { additional_context: context }
        : { hookSpecificOutput: { hookEventName: fired ?? usualName(happening, gemini), additionalContext: context } },
  };
}

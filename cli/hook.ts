import type { HookEvent } from "../lib/operations/hooks/context.js";
import { openStore } from "../lib/store.js";
import { isTerminal, jsonText, note, print, readInput } from "./output/terminal.js";

const MAX_INPUT_BYTES = 8 * 1024 * 1024;

/** The agents' event names and lerim's own, in lower case and without dashes. */
const EVENTS: Record<string, HookEvent["event"] | undefined> = {
  sessionstart: "start",
  start: "start",
  prompt: "prompt",
  userpromptsubmit: "prompt",
  beforeagent: "prompt",
  beforesubmitprompt: "prompt",
  compact: "compact",
  precompact: "compact",
  precompress: "compact",
};

export interface HookArguments {
  event?: string;
  agent?: string;
  project?: string;
  global?: boolean;
}

/** Reads a hook's arguments by hand: yargs is slow to load, and a hook must ignore a bad argument, not fail. */
export function hookArguments(argv: readonly string[]): HookArguments {
  const words = argv.flatMap((arg) => (arg.startsWith("--") ? arg.split(/=(.*)/s, 2) : [arg]));
  const after = (flag: string): string | undefined =>
    words.includes(flag) ? words[words.indexOf(flag) + 1] : undefined;
  const event = words.find((word, i) => !word.startsWith("-") && !["--agent", "--project"].includes(words[i - 1]));
  return { event, agent: after("--agent"), project: after("--project"), global: words.includes("--global") };
}

function text(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

async function answer(input: Record<string, unknown>, args: HookArguments): Promise<object | null> {
  const fired = text(input.hook_event_name);
  const event = EVENTS[(args.event ?? fired ?? "").toLowerCase().replace(/[-_]/g, "")];
  // An agent that lerim itself runs as a model gets no memories added to its prompt.
  if (typeof event !== "string" || process.env.LERIM_INSIDE_MODEL) return null;
  // Gemini CLI fires this before every turn, and only then decides whether to compress.
  if (fired === "PreCompress" && input.trigger === "auto") return null;
  const cwd = text(input.cwd) ?? text([input.workspace_roots].flat()[0]);
  const store = await openStore({ cwd, project: args.project, global: args.global });
  const id = text(input.conversation_id) ?? text(input.session_id);
  // A subagent has a context of its own.
  const conversation = id && id + (text(input.agent_id) ?? "");
  const context = await store.context({
    event,
    conversation,
    cause: text(input.source),
    prompt: text(input.prompt) ?? "",
  });
  if (!context) return null;
  if (args.agent === "cursor" || text(input.cursor_version)) return { additional_context: context };
  const usual = event === "start" ? "SessionStart" : args.agent === "gemini" ? "BeforeAgent" : "UserPromptSubmit";
  return { hookSpecificOutput: { hookEventName: fired ?? usual, additionalContext: context } };
}

/** Reads an agent's JSON on stdin, and prints one object or nothing. It never fails: exit code 2 would discard the prompt. */
export async function runHook(args: HookArguments): Promise<void> {
  let output: object | null = null;
  let isGemini = args.agent === "gemini" || "GEMINI_PROJECT_DIR" in process.env;
  try {
    if (isTerminal(0)) return note("lerim hook reads an agent's JSON on stdin. See `lerim hook --help`.");
    const input = JSON.parse(readInput(MAX_INPUT_BYTES));
    isGemini ||= input.hook_event_name === "BeforeAgent";
    output = await answer(input, args);
  } catch (error) {
    if (process.env.LERIM_DEBUG) note((error as Error).stack ?? "");
  }
  // Given no output, Gemini CLI parses stderr instead.
  if (output || isGemini) print(jsonText(output ?? {}));
}

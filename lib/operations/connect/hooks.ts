import type { Setting } from "./setting.js";

type Action = "session-start" | "session-end" | "prompt" | "compact" | "tool";

/** Wraps a command line in the shape that an agent wants. */
export type Handler = (command: string) => Record<string, unknown>;

export interface HookOptions {
  /** The tools for which it runs. No other starts a process. */
  matcher?: string;
  /** The shape that lerim 0.1.0 gave it. */
  earlier?: Handler;
}

export function hook(event: string, action: Action, handler: Handler, { matcher, earlier }: HookOptions = {}): Setting {
  const command = `lerim hook ${action}`;
  return {
    label: `${event} hook`,
    path: ["hooks", event],
    value: { ...(matcher && { matcher }), ...handler(command) },
    earlier: earlier?.(command),
    // Loose enough for a full path, a wrapper, more flags or no event, so that a customised hook is not doubled.
    item: /\blerim\b.*\shook\b|^lerim_hook$/,
  };
}

/** Ends a hook's command line, so that it succeeds for a teammate who has no lerim. Windows PowerShell has no `||`. */
export const THEN_SUCCEED = "; exit 0";

/** How lerim 0.1.0 ended it. */
export const OR_SUCCEED = "|| exit 0";

function handlerGroup(ending: string, timeout = 10): Handler {
  return (command) => ({ hooks: [{ type: "command", command: `${command} ${ending}`, timeout }] });
}

/** Claude Code's hooks for all but tool events. Codex shares the format, and both fire `SessionStart` again after compaction. */
export function conversationHooks(): Setting[] {
  const [handler, earlier] = [handlerGroup(THEN_SUCCEED), handlerGroup(OR_SUCCEED)];
  return [
    hook("SessionStart", "session-start", handler, { earlier }),
    hook("UserPromptSubmit", "prompt", handler, { earlier }),
    hook("SubagentStart", "session-start", handler),
    // Codex allows this event three seconds at most.
    hook("SessionEnd", "session-end", handlerGroup(THEN_SUCCEED, 3)),
  ];
}

/** A hook in the same format for the tools that `matcher` names. */
export function toolHook(event: string, matcher: string): Setting {
  return hook(event, "tool", handlerGroup(THEN_SUCCEED), { matcher });
}

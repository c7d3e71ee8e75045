import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";

/**
 * How to run each agent. `prepare` points it at the model, takes the steps that `connect` leaves to the user, and
 * returns its environment. `turns` are the model's calls of its tools. `lacks` gives the reason for each check that
 * the agent does not allow. Nothing here may permit lerim's own tools: that is for `connect` to do.
 */
export const AGENTS = [claudeCode, codex, gemini, opencode];

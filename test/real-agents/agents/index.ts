import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";

/**
 * How to run each agent. `prepare` points it at the model, trusts the project, and returns its environment; `approve`
 * is what its user must do after `connect`. Neither may permit lerim's tools: that is for `connect` to do.
 * `turns` are the model's calls of the agent's tools, and `lacks` names the checks that the agent does not allow.
 */
export const AGENTS = [claudeCode, codex, gemini, opencode];

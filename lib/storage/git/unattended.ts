import { spawn } from "node:child_process";
import type { Environment } from "../location/environment.js";

/** With these, and no terminal, git and ssh fail where they would ask for a password. */
export const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  GCM_INTERACTIVE: "never",
};

/** Whether a remote has this branch. Null if it did not say within `limitMs`, or wanted a password. */
export function probeBranch(
  { variables }: Environment,
  cwd: string,
  url: string,
  branch: string,
  limitMs: number,
): Promise<boolean | null> {
  return new Promise((resolve) => {
    const args = ["ls-remote", "--exit-code", "--", url, `refs/heads/${branch}`];
    const env = { ...variables, ...NO_PROMPTS };
    const git = spawn("git", args, { cwd, env, stdio: "ignore", detached: true, windowsHide: true });
    // The whole group, since ssh would outlive git.
    const stop = (): boolean => (process.platform === "win32" ? git.kill() : process.kill(-(git.pid as number)));
    const timer = setTimeout(stop, limitMs);
    const answer = (status: unknown): void => {
      clearTimeout(timer);
      resolve(status === 0 ? true : status === 2 ? false : null);
    };
    git.on("error", answer).on("exit", answer);
  });
}

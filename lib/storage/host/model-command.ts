import { spawn } from "node:child_process";
import { LerimError, usageError } from "../../model/error.js";
import { maskCredentials } from "../../model/text/credentials.js";
import { oneLine } from "../../model/text/plain-text.js";
import { parseSpan } from "../../model/time/time.js";
import { Git } from "../git/run.js";
import type { Environment } from "../location/environment.js";

/** Gives a prompt to the user's model and returns its answer. */
export type Model = (prompt: string) => Promise<string>;

/** A bare `claude -p` would give the model tools and the user's hooks, and leave a conversation for `--continue`. */
const CLAUDE = String.raw`claude -p --no-session-persistence --tools '' --strict-mcp-config --settings '{\"disableAllHooks\":true}'`;

export const HOW_TO_NAME_A_MODEL: string = `Name one in LERIM_MODEL_COMMAND, or with \`git config --global lerim.modelCommand "${CLAUDE}"\`.`;

const DEFAULT_TIMEOUT = "3m";
const LONGEST_TIMEOUT_MS = 86_400_000;
const MAX_ANSWER_BYTES = 1024 * 1024;

/** The model that the user named on this machine, if any. No file that a pull can write is read for it. */
export async function namedModel(environment: Environment): Promise<Model | null> {
  const { LERIM_MODEL_COMMAND, LERIM_MODEL_TIMEOUT } = environment.variables;
  const setting = (): Promise<string | null> =>
    new Git(environment, environment.cwd)
      .ask(["config", "--global", "--includes", "lerim.modelCommand"])
      .catch(() => null);
  const command = (LERIM_MODEL_COMMAND ?? (await setting()))?.trim();
  if (!command) return null;
  const span = LERIM_MODEL_TIMEOUT || DEFAULT_TIMEOUT;
  const timeout = parseSpan(span) ?? parseSpan(`${span}s`);
  if (!timeout || timeout > LONGEST_TIMEOUT_MS)
    throw usageError(`LERIM_MODEL_TIMEOUT is "${span}".`, "Give seconds or a span of up to a day, such as 90s or 5m.");
  return (prompt) => run(environment, command, maskCredentials(prompt), timeout);
}

function run({ cwd, variables }: Environment, command: string, prompt: string, timeout: number): Promise<string> {
  return new Promise((resolve, reject) => {
    // A group of its own, so that whatever the shell started can be stopped with it.
    const grouped = process.platform !== "win32";
    const child = spawn(command, {
      shell: true,
      cwd,
      env: { ...variables, LERIM_INSIDE_MODEL: "1" },
      detached: grouped,
      windowsHide: true,
    });
    const answer: Buffer[] = [];
    let [size, complaint] = [0, ""];
    const unwatch = (): void => {
      clearTimeout(timer);
      for (const signal of SIGNALS) process.off(signal, interrupt);
    };
    const fail = (fault: string): void => {
      unwatch();
      try {
        if (child.pid) process.kill(grouped ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It has ended by itself.
      }
      for (const stream of child.stdio) stream?.destroy();
      reject(new LerimError("model-failed", `The model command ${fault}.`));
    };
    const interrupt = (signal: NodeJS.Signals): void => {
      fail("was interrupted");
      process.kill(process.pid, signal);
    };
    const timer = setTimeout(() => fail(`timed out after ${timeout / 1000} s`), timeout);
    for (const signal of SIGNALS) process.on(signal, interrupt);
    child.stdout.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_ANSWER_BYTES) fail("printed more than 1 MB");
      else answer.push(chunk);
    });
    child.stderr.on("data", (chunk) => {
      complaint = (complaint + chunk).slice(-4000);
    });
    child.on("error", (error) => fail(`could not start: ${error.message}`));
    child.on("close", (status) => {
      const said = oneLine(maskCredentials(complaint), 300);
      if (status !== 0) fail(`exited with ${status ?? "a signal"}${said ? `: ${said}` : ""}`);
      unwatch();
      resolve(Buffer.concat(answer).toString());
    });
    child.stdin.on("error", () => {}).end(prompt);
  });
}

const SIGNALS: readonly NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

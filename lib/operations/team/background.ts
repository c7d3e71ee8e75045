import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { NO_PROMPTS } from "../../storage/git/unattended.js";
import type { Direction } from "../../storage/workspace/auto-sync-file.js";
import type { Session } from "../core/session.js";

/** Runs `lerim auto-sync` in a process with no terminal, which outlives this one. */
export function startExchange({ environment, storeFlags }: Session, direction: Direction): void {
  const program = fileURLToPath(new URL("../cli/lerim.cjs", import.meta.url));
  const flags = Object.entries(storeFlags).map(([name, value]) =>
    value === true ? `--${name}` : `--${name}=${value}`,
  );
  spawn(process.execPath, [program, "auto-sync", direction, ...flags], {
    cwd: environment.cwd,
    env: { ...environment.variables, ...NO_PROMPTS },
    stdio: "ignore",
    detached: true,
    windowsHide: true,
  })
    .on("error", () => {})
    .unref();
}

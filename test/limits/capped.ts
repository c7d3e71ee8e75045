import { BIN } from "../support/sandbox.js";

/** Runs lerim with a small heap, and kills a run that is out of all proportion. */
export function capped(project, args, input = "") {
  const options = { input, timeout: 60_000, killSignal: "SIGKILL" };
  return project.exec(process.execPath, ["--max-old-space-size=256", BIN, ...args], options);
}

export function times(count, make) {
  return Array.from({ length: count }, (_, i) => make(i));
}

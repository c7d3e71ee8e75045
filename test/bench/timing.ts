import { spawnSync } from "node:child_process";
import { BIN } from "../support/sandbox.js";

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Milliseconds for a whole process, which must succeed. The sandbox's environment has no NODE_EXTRA_CA_CERTS. */
export function timeProcess(project, program, args, input = "") {
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    cwd: project.cwd,
    env: project.env,
    input,
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(`${args.join(" ")} exited ${status}: ${stderr}`);
  return performance.now() - started;
}

export function timeLerim(project, args, input) {
  return timeProcess(project, process.execPath, [BIN, ...args], input);
}

export async function timeCall(call) {
  const started = performance.now();
  await call();
  return performance.now() - started;
}

/**
 * The median of `measure()` over that of `node -e 0`, the two taking turns. The first runs are
 * not counted: they fill the page cache and lerim's cache of compiled code.
 */
export async function ratio(project, measure, { runs = 15, warmUps = 3 } = {}) {
  const [times, baselines] = [[], []];
  for (let i = 0; i < warmUps + runs; i++) {
    baselines.push(timeProcess(project, process.execPath, ["-e", "0"]));
    times.push(await measure(i));
  }
  return median(times.slice(warmUps)) / median(baselines.slice(warmUps));
}

export function printTable(header, rows) {
  const cell = (value) =>
    typeof value === "number" ? value.toFixed(value < 1 ? 2 : value < 100 ? 1 : 0) : (value ?? "");
  console.log(
    ["", header, header.map(() => "---"), ...rows].map((row) => row && `| ${row.map(cell).join(" | ")} |`).join("\n"),
  );
}

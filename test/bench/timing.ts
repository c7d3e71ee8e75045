import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { BIN } from "../support/sandbox.js";

const LEAST_BASELINES = 9;
const HUNG_MS = 600_000;

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Runs a whole process, which must succeed. The sandbox's environment has no NODE_EXTRA_CA_CERTS. */
export function runProcess({ cwd, env }, program, args, input = "") {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env,
    input,
    maxBuffer: 2 ** 30,
    timeout: HUNG_MS,
  });
  const time = performance.now() - started;
  if (status !== 0) throw new Error(`${args.join(" ")} exited ${status}: ${stderr}${stdout}`);
  return { time, stdout, stderr };
}

export function timeProcess(project, program, args, input) {
  return runProcess(project, program, args, input).time;
}

export function peakMegabytes(project, args) {
  const preload = fileURLToPath(new URL("peak.cjs", import.meta.url));
  // A process inherits the peak of the one that forked it, so a small shell does the forking.
  const command = [process.execPath, "--require", preload, BIN, ...args];
  const { stderr } = runProcess(project, "sh", ["-c", '"$@"; exit $?', "sh", ...command]);
  return Number(stderr.toString().split("\n").at(-1)) / 1024;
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
 * not counted: they fill the page cache and lerim's caches.
 */
export async function ratio(project, measure, { runs = 11, warmUps = 3 } = {}) {
  const [times, baselines] = [[], []];
  for (let i = 0; i < warmUps + runs; i++) {
    for (let j = 0; j < Math.ceil(LEAST_BASELINES / runs); j++)
      baselines.push(timeProcess(project, process.execPath, ["-e", "0"]));
    times.push(await measure(i));
  }
  return median(times.slice(warmUps)) / median(baselines);
}

export function printTable(header, rows) {
  const cell = (value) =>
    typeof value === "number" ? value.toFixed(value < 1 ? 2 : value < 100 ? 1 : 0) : (value ?? "");
  console.log(
    ["", header, header.map(() => "---"), ...rows].map((row) => row && `| ${row.map(cell).join(" | ")} |`).join("\n"),
  );
}

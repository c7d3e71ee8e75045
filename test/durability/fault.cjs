// Preloaded into lerim: fails, or dies at, its Nth operation on the store or on git.
// FAULT_MODE is "fail", "kill", "full" (no file can grow from then on) or "kill-git" (the Nth git dies at its first write).
const fs = require("node:fs");
const childProcess = require("node:child_process");

const { FAULT_AT, FAULT_MODE, FAULT_LOG } = process.env;
const { writeFileSync, openSync } = fs;
const ours = new Set();
let count = 0;
let busy = false;

const isFull = () => FAULT_MODE === "full" && count >= Number(FAULT_AT);

function step(name) {
  if (busy || (FAULT_MODE === "kill-git" && !name.startsWith("git "))) return;
  if (++count === Number(FAULT_AT)) {
    busy = true;
    writeFileSync(FAULT_LOG, name);
    busy = false;
  }
  if (isFull() && /^(writeFile|appendFile|mkdir)Sync/.test(name))
    throw Object.assign(new Error(`ENOSPC: no space left on device, ${name}`), { code: "ENOSPC", syscall: name });
  if (count !== Number(FAULT_AT) || ["full", "kill-git"].includes(FAULT_MODE)) return;
  // The whole group dies, so that a git which is running is killed too.
  if (FAULT_MODE === "kill") process.kill(-process.pid, "SIGKILL");
  throw Object.assign(new Error(`EIO: injected fault in ${name}`), { code: "EIO", syscall: name });
}

for (const name of [
  "openSync",
  "writeFileSync",
  "fsync",
  "fsyncSync",
  "renameSync",
  "linkSync",
  "mkdirSync",
  "rmSync",
  "unlinkSync",
  "rmdirSync",
  "appendFileSync",
  "readFileSync",
  "readdirSync",
]) {
  const original = fs[name];
  fs[name] = (target, ...rest) => {
    const inStore = typeof target === "number" ? ours.has(target) : /\/project\//.test(String(target));
    if (inStore) step(`${name} ${target}`);
    if (original !== openSync) return original(target, ...rest);
    const descriptor = original(target, ...rest);
    if (inStore) ours.add(descriptor);
    else ours.delete(descriptor);
    return descriptor;
  };
}

const { spawn } = childProcess;
childProcess.spawn = (program, args, options) => {
  step(`git ${args.filter((arg) => /^[a-z][a-z-]+$/.test(arg))[0]}`);
  if (!isFull() && !(FAULT_MODE === "kill-git" && count === Number(FAULT_AT))) return spawn(program, args, options);
  // Past this limit a write fails if SIGXFSZ is ignored, and otherwise kills.
  const script = `${isFull() ? "trap '' XFSZ;" : ""} ulimit -c 0; ulimit -f 0; exec "$0" "$@"`;
  return spawn("sh", ["-c", script, program, ...args], options);
};

// Preloaded into lerim: fails, or dies at, its Nth operation on the store or on git.
const fs = require("node:fs");
const childProcess = require("node:child_process");

const { FAULT_AT, FAULT_MODE, FAULT_LOG } = process.env;
const { writeFileSync, openSync } = fs;
const ours = new Set();
let count = 0;
let busy = false;

function step(name) {
  if (busy || ++count !== Number(FAULT_AT)) return;
  busy = true;
  writeFileSync(FAULT_LOG, name);
  busy = false;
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
  return spawn(program, args, options);
};

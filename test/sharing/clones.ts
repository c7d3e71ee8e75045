import fs from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { BIN } from "../support/sandbox.js";

const FAULT = fileURLToPath(new URL("../durability/fault.cjs", import.meta.url));

/** The live bodies, sorted, after these operations. */
export async function bodies(machine, ...operations) {
  const store = await machine.open();
  for (const name of operations) await store[name]();
  return (await store.list({ limit: 100_000 })).map(({ body }) => body).sort();
}

/** The names, texts and messages that a repository's refs reach. */
export function historyOf(repository) {
  return repository.git("log", "--all", "-p", "-m", "--text", "--no-renames");
}

/** The names and bytes of every file of a project, its store and the safety copy, and every object of the store. */
export function allBytes(machine) {
  const paths = fs.readdirSync(machine.cwd, { recursive: true }).map((path) => machine.path(path));
  const files = paths.filter((path) => fs.lstatSync(path).isFile()).map((path) => fs.readFileSync(path, "latin1"));
  return [...paths, ...files, machine.inStore.git("cat-file", "--batch-all-objects", "--batch")].join("\n");
}

/** As a person would: one new commit without the file takes the place of all history, and is pushed by force. */
export function removeByForce({ inStore }, path) {
  inStore.git("rm", "-q", relative(inStore.cwd, path));
  const root = inStore.git("rev-list", "--max-parents=0", "HEAD").split("\n")[0];
  inStore.git("reset", "-q", "--soft", root);
  inStore.commitAll("Start again");
  inStore.git("push", "-q", "--force");
}

/** Runs lerim with a fault at its `step`th operation. Null if it ended before that. */
export async function runFaulty(machine, mode, step, ...args) {
  const log = machine.path(machine.home, "fault.log");
  fs.rmSync(log, { force: true });
  const faulty = machine.with({ FAULT_AT: String(step), FAULT_MODE: mode, FAULT_LOG: log });
  const result = await faulty.exec(process.execPath, ["--require", FAULT, BIN, ...args], { detached: true });
  return fs.existsSync(log) ? { ...result, where: `${mode} at ${step}: ${fs.readFileSync(log, "utf8")}` } : null;
}

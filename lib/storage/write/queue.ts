import fs from "node:fs";
import { join } from "node:path";
import { isRecordPath } from "../../model/format/paths.js";
import { ensureFolder, errorCode, namesIn, readText, removeFile, statOf, withFile } from "../files.js";

export interface NewFile {
  /** Relative to the store. */
  path: string;
  text: string;
  /** For an edit, the blob id of the only file that it may take the place of. */
  replaces?: string;
}

/** One write, whole, so that whoever finds it unfinished can finish it. */
export interface QueuedWrite {
  id: string;
  message: string;
  /** When it was made, which dates its commit. */
  at?: number;
  files: NewFile[];
  /** Memories that were written without the lock, which the rewrite rule has not checked yet. */
  unjudged: string[];
  /** Its files were all put in place, so one that is missing now was deleted on purpose. */
  published?: boolean;
}

export const QUEUE = "note-queue.jsonl";
const { O_WRONLY, O_APPEND, O_CREAT, O_NOFOLLOW } = fs.constants;

function queueFiles(root: string): string[] {
  const workspace = join(root, "workspace");
  return namesIn(workspace)
    .filter((name) => name.startsWith(QUEUE))
    .map((name) => join(workspace, name));
}

export function hasQueuedWrites(root: string): boolean {
  return queueFiles(root).length > 0;
}

function append(root: string, lines: readonly object[]): void {
  const path = join(ensureFolder(root, "workspace"), QUEUE);
  // The leading newline ends any line that a killed writer left torn.
  const text = `\n${lines.map((line) => `${JSON.stringify(line)}\n`).join("")}`;
  const write = (descriptor: number): boolean => {
    fs.writeFileSync(descriptor, text);
    fs.fsyncSync(descriptor);
    // `dequeue` may have taken the file away between our opening it and our writing.
    return statOf(path)?.ino === fs.fstatSync(descriptor).ino;
  };
  while (!withFile(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW, write));
}

/** Needs no lock. */
export function enqueue(root: string, pending: QueuedWrite): void {
  append(root, [pending]);
}

export function markPublished(root: string, id: string): void {
  append(root, [{ id, published: true }]);
}

function readQueue(paths: readonly string[]): QueuedWrite[] {
  const writes = new Map<string, Partial<QueuedWrite>>();
  for (const line of paths.flatMap((path) => textOf(path).split("\n"))) {
    try {
      const entry = line ? JSON.parse(line) : null;
      if (entry) writes.set(entry.id, { ...writes.get(entry.id), ...entry });
    } catch {
      // A torn line belongs to a write that published nothing.
    }
  }
  return [...writes.values()].filter(isQueuedWrite);
}

function textOf(path: string): string {
  try {
    return readText(path) ?? "";
  } catch (error) {
    if (errorCode(error) === "ENOENT") return "";
    throw error;
  }
}

/** A queue can arrive by pull like any file, so a queued write may name nothing but records inside the store. */
function isQueuedWrite(pending: Partial<QueuedWrite>): pending is QueuedWrite {
  const safe = (file: NewFile): boolean =>
    typeof file?.text === "string" && /^memory(\/[^./\\:\0][^/\\:\0]*)+$/.test(file.path) && isRecordPath(file.path);
  return (
    typeof pending.message === "string" &&
    Array.isArray(pending.unjudged) &&
    Array.isArray(pending.files) &&
    pending.files.every(safe)
  );
}

/** The unfinished writes, oldest first. */
export function queuedWrites(root: string): QueuedWrite[] {
  return readQueue(queueFiles(root).sort().reverse());
}

/** Removes finished writes. Only the lock's holder may. */
export function dequeue(root: string, ids: readonly string[]): void {
  const path = join(root, "workspace", QUEUE);
  // Writers without the lock append at any time, so the file is taken away whole before it is read.
  if (statOf(path)) fs.renameSync(path, `${path}.${Date.now()}.${process.pid}`);
  const taken = queueFiles(root).filter((file) => file !== path);
  const left = readQueue(taken).filter((pending) => !ids.includes(pending.id));
  if (left.length) append(root, left);
  for (const file of taken) removeFile(file);
}

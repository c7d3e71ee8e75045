import fs from "node:fs";
import { join } from "node:path";
import { isRecordPath } from "../model/format/paths.js";
import { ensureFolder, errorCode, namesIn, readText, removeFile, statOf, withFile } from "./files.js";

export interface NewFile {
  /** Relative to the store. */
  path: string;
  text: string;
}

/** One write, whole, so that whoever finds it unfinished can finish it. */
export interface Note {
  id: string;
  message: string;
  files: NewFile[];
  /** Memories that were written without the lock, which the rewrite rule has yet to see. */
  unjudged: string[];
  /** Its files were all put in place, so one that is missing now was deleted on purpose. */
  published?: boolean;
}

const QUEUE = "note-queue.jsonl";
const { O_WRONLY, O_APPEND, O_CREAT, O_NOFOLLOW } = fs.constants;

function queueFiles(root: string): string[] {
  const workspace = join(root, "workspace");
  return namesIn(workspace)
    .filter((name) => name.startsWith(QUEUE))
    .map((name) => join(workspace, name));
}

export function hasNotes(root: string): boolean {
  return queueFiles(root).length > 0;
}

function append(root: string, lines: readonly object[]): void {
  const path = join(ensureFolder(root, "workspace"), QUEUE);
  // The leading newline ends any line that a killed writer left torn.
  const text = `\n${lines.map((line) => `${JSON.stringify(line)}\n`).join("")}`;
  const write = (descriptor: number): boolean => {
    fs.writeFileSync(descriptor, text);
    fs.fsyncSync(descriptor);
    // A strike may have taken the file away between our opening it and our writing.
    return statOf(path)?.ino === fs.fstatSync(descriptor).ino;
  };
  while (!withFile(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW, write));
}

/** Needs no lock. */
export function addNote(root: string, note: Note): void {
  append(root, [note]);
}

export function markPublished(root: string, id: string): void {
  append(root, [{ id, published: true }]);
}

function readNotes(paths: readonly string[]): Note[] {
  const notes = new Map<string, Partial<Note>>();
  for (const line of paths.flatMap((path) => textOf(path).split("\n"))) {
    try {
      const entry = line ? JSON.parse(line) : null;
      if (entry) notes.set(entry.id, { ...notes.get(entry.id), ...entry });
    } catch {
      // A torn note belongs to a write that published nothing.
    }
  }
  return [...notes.values()].filter(isNote);
}

function textOf(path: string): string {
  try {
    return readText(path) ?? "";
  } catch (error) {
    if (errorCode(error) === "ENOENT") return "";
    throw error;
  }
}

/** A queue can arrive by pull like any file, so a note may name nothing but records inside the store. */
function isNote(note: Partial<Note>): note is Note {
  const safe = (file: NewFile): boolean =>
    typeof file?.text === "string" && /^memory(\/[^./\\:\0][^/\\:\0]*)+$/.test(file.path) && isRecordPath(file.path);
  return (
    typeof note.message === "string" &&
    Array.isArray(note.unjudged) &&
    Array.isArray(note.files) &&
    note.files.every(safe)
  );
}

/** The unfinished writes, oldest first. */
export function pendingNotes(root: string): Note[] {
  return readNotes(queueFiles(root).sort().reverse());
}

/** Removes finished notes. Only the lock's holder may. */
export function strikeNotes(root: string, ids: readonly string[]): void {
  const path = join(root, "workspace", QUEUE);
  // Writers without the lock append at any time, so the file is taken away whole before it is read.
  if (statOf(path)) fs.renameSync(path, `${path}.${Date.now()}.${process.pid}`);
  const taken = queueFiles(root).filter((file) => file !== path);
  const left = readNotes(taken).filter((note) => !ids.includes(note.id));
  if (left.length) append(root, left);
  for (const file of taken) removeFile(file);
}

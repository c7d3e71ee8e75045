import fs from "node:fs";
import { LerimError } from "../../lib/model/error.js";
import { maskCredentials } from "../../lib/model/text/credentials.js";
import { printable } from "../../lib/model/text/plain-text.js";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
export type Style = keyof typeof STYLES;

// `print` strips escape codes from text. So `paint` writes a random mark, which stored text cannot contain,
// and `print` turns that into an escape code afterwards.
const MARK = `\ue000${Math.random().toString(36).slice(2, 8)}`;

const terminals = new Map<number, boolean>();

/** `process.stdout` takes milliseconds to set up, so it is touched only where it could be a terminal. */
export function isTerminal(descriptor: 0 | 1 | 2): boolean {
  if (!terminals.has(descriptor)) {
    const stream = (["stdin", "stdout", "stderr"] as const)[descriptor];
    terminals.set(descriptor, fs.fstatSync(descriptor).isCharacterDevice() && process[stream].isTTY === true);
  }
  return terminals.get(descriptor) === true;
}

/** Colours text for stdout, when that is a terminal that wants colour. */
export function paint(style: Style, text: string): string {
  const wanted = isTerminal(1) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return wanted && text ? `${MARK}${STYLES[style]}m${text}${MARK}0m` : text;
}

/** Once a write has gone through the stream, later ones must follow it to keep their order. */
const streamed = new Set<number>();

function send(descriptor: 1 | 2, text: string): void {
  let bytes = Buffer.from(text);
  try {
    if (!streamed.has(descriptor) && !isTerminal(descriptor))
      while (bytes.length) bytes = bytes.subarray(fs.writeSync(descriptor, bytes));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EPIPE") return;
    if (code !== "EAGAIN") throw error;
  }
  if (!bytes.length) return;
  const stream = descriptor === 1 ? process.stdout : process.stderr;
  if (!streamed.has(descriptor)) stream.on("error", () => {});
  streamed.add(descriptor);
  stream.write(bytes);
}

/** Ends the process once its output is out. This is quicker than Node's own shutdown, which frees the heap first. */
export function exit(code: number): void {
  process.exitCode = code;
  if (!streamed.size) process.exit();
}

export function print(lines: string | readonly string[]): void {
  const text = [lines].flat().join("\n");
  if (text) send(1, `${printable(text).replaceAll(MARK, "\x1b[")}\n`);
}

/** JSON with the controls escaped that `JSON.stringify` lets through. */
export function jsonText(value: unknown, indent?: number): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, escaped);
}

/** Masked, since a note may quote a path, a stack or what git said. */
export function note(text: string): void {
  send(2, `${printable(maskCredentials(text))}\n`);
}

/** Shows how far long work has come, on a terminal only. */
export function progress(done: number, total: number): void {
  if (!isTerminal(2)) return;
  const filled = Math.floor((done / total) * 30);
  send(2, done < total ? `\r[${"#".repeat(filled).padEnd(30)}] ${done}/${total}` : "\r\x1b[K");
}

const INPUT_CHUNK_BYTES = 64 * 1024;

/** The next bytes on stdin, or none at its end. */
function readChunk(): Buffer {
  const buffer = Buffer.allocUnsafe(INPUT_CHUNK_BYTES);
  for (;;) {
    try {
      return Buffer.from(buffer.subarray(0, fs.readSync(0, buffer)));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return Buffer.alloc(0);
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

/** Stdin as it arrives, refused as soon as it passes `limit` bytes. */
function* inputChunks(limit: number): Generator<Buffer> {
  let length = 0;
  for (let chunk = readChunk(); chunk.length; chunk = readChunk()) {
    length += chunk.length;
    if (length > limit) {
      throw new LerimError("size", `Refused (size): the input is larger than ${limit / 1024} KB.`, {
        hint: "Shorten it, or split it.",
      });
    }
    yield chunk;
  }
}

/** All of stdin as text. */
export function readInput(limit: number): string {
  const bytes = Buffer.concat([...inputChunks(limit)]);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new LerimError("bad-input", "The input is not UTF-8 text.", { hint: "Convert it to UTF-8." });
  }
}

/** The JSON object on stdin, as soon as it is whole: the sender may never close its end. */
export function readJsonObject(limit: number): unknown {
  const chunks: Buffer[] = [];
  // `trim` also drops a byte order mark.
  const parse = (): unknown => JSON.parse(Buffer.concat(chunks).toString().trim());
  for (const chunk of inputChunks(limit)) {
    chunks.push(chunk);
    try {
      if (chunk.toString("latin1").trimEnd().endsWith("}")) return parse();
    } catch {
      // That brace was not the last.
    }
  }
  return parse();
}

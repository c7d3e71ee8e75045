import fs from "node:fs";
import { messageOf } from "../../model/error.js";
import { MAX_FILE_BYTES } from "../../model/record/limits.js";
import type { Problem } from "../../model/record/records.js";
import { errorCode, withFile } from "../files.js";
import type { SourceFile } from "./build-segment.js";
import { type ScanResult, UNTRUSTED } from "./scan.js";

function problem(code: Problem["code"], message: string): Problem {
  return { type: "problem", line: 1, code, message };
}

const SYMLINK: Problem = problem("symlink", "It is a symlink, which lerim does not follow.");
export const TOO_LARGE: Problem = problem("size", `It is larger than ${MAX_FILE_BYTES / 1024 / 1024} MB.`);

const NEVER_MATCHES = [UNTRUSTED, 0, 0, 0];
const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;

/** Reads files of the working tree one at a time. One that cannot be read becomes a problem. */
export function* sourceFiles(root: string, { unread, remember }: ScanResult): Generator<SourceFile> {
  for (const path of unread) {
    try {
      const stat = fs.lstatSync(`${root}/${path}`);
      // A folder is here because listing it failed, which may pass.
      const remembered = stat.isDirectory() ? NEVER_MATCHES : remember(stat);
      yield { path, stat: remembered, content: contentOf(`${root}/${path}`, stat) };
    } catch (error) {
      if (errorCode(error) === "ENOENT") continue;
      yield { path, stat: NEVER_MATCHES, content: problem("unreadable", messageOf(error)) };
    }
  }
}

function contentOf(path: string, stat: fs.Stats): Uint8Array | Problem {
  if (stat.isSymbolicLink()) return SYMLINK;
  if (stat.isDirectory()) return problem("unreadable", "The folder cannot be listed.");
  if (!stat.isFile()) return problem("unreadable", "It is not a regular file.");
  if (stat.size > MAX_FILE_BYTES) return TOO_LARGE;
  return withFile(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK, (descriptor) => fs.readFileSync(descriptor));
}

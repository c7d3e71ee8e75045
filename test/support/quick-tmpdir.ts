import fs from "node:fs";
import { tmpdir } from "node:os";

const IN_MEMORY = "/dev/shm";
const BYTES_NEEDED = 2 * 1024 ** 3;

/** Where to make temporary folders: in memory, where fsync is free, unless TMPDIR says otherwise. Not for timings. */
export function quickTmpdir() {
  if (process.env.TMPDIR || process.platform !== "linux") return tmpdir();
  // A container's is often small, and may refuse to run the scripts that tests write.
  const mount = fs
    .readFileSync("/proc/mounts", "utf8")
    .split("\n")
    .findLast((line) => line.includes(` ${IN_MEMORY} `));
  if (!mount || /\b(noexec|ro)\b/.test(mount)) return tmpdir();
  const { bavail, bsize } = fs.statfsSync(IN_MEMORY);
  return bavail * bsize >= BYTES_NEEDED ? IN_MEMORY : tmpdir();
}

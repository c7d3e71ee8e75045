// A fingerprint recognises a run of lines wherever it stands and however it is indented, without holding its text.
// It is part of the file format: two polynomial hashes over the FNV-1a hashes of the trimmed lines.

const LANES = [
  { offset: 0x811c9dc5, base: 0x9e3779b1 },
  { offset: 0x01000193, base: 0x85ebca6b },
];

export function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, "").split("\n");
}

function lineHash(line: string, offset: number): number {
  let hash = offset;
  for (const character of line.trim()) hash = Math.imul(hash ^ (character.codePointAt(0) as number), 0x01000193);
  return hash ^ (hash >>> 15);
}

/** For each place where a run of `length` lines can start, its hash in one lane. */
function runHashes(lines: readonly string[], length: number, { offset, base }: (typeof LANES)[number]): number[] {
  const hashes = lines.map((line) => lineHash(line, offset));
  const runs: number[] = [];
  let [sum, oldestWeight] = [0, 1];
  for (const [i, hash] of hashes.entries()) {
    if (i < length) oldestWeight = Math.imul(oldestWeight, base);
    sum = (Math.imul(sum, base) + hash - (i < length ? 0 : Math.imul(hashes[i - length], oldestWeight))) >>> 0;
    if (i >= length - 1) runs.push(sum);
  }
  return runs;
}

/** Sixteen hex digits. */
export function fingerprintOf(lines: readonly string[]): string {
  return LANES.map((lane) => runHashes(lines, lines.length, lane)[0].toString(16).padStart(8, "0")).join("");
}

/** The lines, from 1, at which a run of `length` lines with this fingerprint starts. */
export function findRuns(lines: readonly string[], length: number, fingerprint: string): number[] {
  const first = Number.parseInt(fingerprint.slice(0, 8), 16);
  const runs = runHashes(lines, length, LANES[0]);
  if (!runs.includes(first)) return [];
  const [second, others] = [Number.parseInt(fingerprint.slice(8, 16), 16), runHashes(lines, length, LANES[1])];
  return runs.flatMap((hash, start) => (hash === first && others[start] === second ? [start + 1] : []));
}

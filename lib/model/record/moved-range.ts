/** `removed` lines from `start` gave way to `added` others. With none removed, they came after line `start`. */
export interface Hunk {
  start: number;
  removed: number;
  added: number;
}

/** Where a range of lines is after these changes, with whatever replaced any of them; null when nothing is left. */
export function movedRange(from: number, to: number, hunks: readonly Hunk[]): [from: number, to: number] | null {
  let [first, last, shift] = [from, to, 0];
  for (const { start, removed, added } of hunks) {
    const [head, tail] = removed ? [start, start + removed - 1] : [start + 1, start];
    const growth = added - removed;
    // As many lines as before were most likely changed one for one.
    if (growth === 0) continue;
    if (tail < from) first += growth;
    else if (head <= from) first = head + shift;
    if (tail < to) last += growth;
    else if (head <= to) last = head + shift + added - 1;
    shift += growth;
  }
  return first <= last ? [first, last] : null;
}

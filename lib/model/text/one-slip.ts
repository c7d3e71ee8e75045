/** Equal but for one letter added, dropped, changed, or swapped with the next. */
export function isWithinOneSlip(typed: string, known: string): boolean {
  let same = 0;
  while (same < known.length && typed[same] === known[same]) same++;
  const [a, b] = [typed.slice(same), known.slice(same)];
  const swapped = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return swapped || a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1);
}

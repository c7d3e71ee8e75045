/** As much of a memory as says why it is stale. */
export interface RestsOnCode {
  cites?: { path: string; from: number | null; to: number | null; state?: string }[];
  missing?: { path: string; now?: string }[];
}

export interface StaleReason {
  /** The file of the project to look at; null when it is gone. */
  file: string | null;
  line: number;
  text: string;
}

/** What happened to the code that a stale memory rests on. */
export function staleReasons({ cites = [], missing = [] }: RestsOnCode): StaleReason[] {
  const cited = cites
    .filter(({ state }) => state === "changed" || state === "gone")
    .map(({ path, from, to, state }) => ({
      file: state === "changed" ? path : null,
      line: from ?? 1,
      text: `${path}${from ? `:${from}` : ""}${to === from ? "" : `-${to}`} ${state === "gone" ? "is gone" : "has changed"}`,
    }));
  const named = missing.map(({ path, now }) => ({
    file: null,
    line: 1,
    text: `${path} is ${now ? `now ${now}` : "gone"}`,
  }));
  return [...new Map([...cited, ...named].map((reason) => [reason.text, reason])).values()];
}

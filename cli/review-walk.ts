import { once } from "node:events";
import { createInterface } from "node:readline/promises";
import type { Suggestion } from "../lib/model/hint.js";
import type { Review, ReviewItem } from "../lib/operations/upkeep/review.js";
import type { Store } from "../lib/store.js";
import { describeFailure } from "./output/failure.js";
import { shellHint } from "./output/hints.js";
import { countsLine, itemLines } from "./output/review-text.js";
import { note, paint, print } from "./output/terminal.js";

const CTRL_C_OR_D = ["\x03", "\x04"];

/** One of `keys`, without waiting for Enter. */
async function readKey(keys: readonly string[]): Promise<string> {
  process.stdin.setRawMode(true).resume();
  try {
    for (;;) {
      const key = `${(await once(process.stdin, "data"))[0]}`.toLowerCase();
      if (CTRL_C_OR_D.includes(key)) return "q";
      if (keys.includes(key)) return key;
    }
  } finally {
    process.stdin.setRawMode(false).pause();
  }
}

async function readLine(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return (await terminal.question(question).finally(() => terminal.close())).trim();
}

function run(store: Store, { command, args, flags }: Suggestion): Promise<unknown> {
  if (command === "keep") return store.keep(args);
  if (command === "supersede") return store.supersede(args[0], args[1]);
  if (command === "forget") return store.forget(args[0], { why: `${flags.why}` });
  const [applies, clear] = [flags.applies, flags.clear].map((value) => (value ? [`${value}`] : undefined));
  return store.edit(args, { applies, clear, pinned: flags.pin ? true : undefined });
}

/** What each key does for an item: its listed choices, and those that need a person at the keyboard. */
function actions(
  store: Store,
  { reason, memories, choices }: ReviewItem,
): Map<string, [label: string, act: () => Promise<unknown>]> {
  const found: ReturnType<typeof actions> = new Map();
  for (const { key, label, steps } of choices) {
    found.set(key, [
      label,
      async () => {
        for (const step of steps) await run(store, step);
      },
    ]);
  }
  const [first, second] = memories.map(({ id }) => id);
  if (reason === "doubt" || reason === "duplicate")
    found.set("o", ["only the older is true", () => store.supersede(second, first)]);
  if (reason === "no-cues") {
    const sayWhen = async (): Promise<unknown> => {
      const phrases = await readLine("Tasks that it bears on, separated by commas: ");
      return phrases && store.edit(first, { when: phrases.split(",") });
    };
    found.set("w", ["say when", sayWhen]);
  }
  if (!second) found.set("e", ["edit", () => store.edit(first, { editor: true })]);
  return found;
}

/** Shows the items one at a time, and settles each by a single key. */
export async function walk(store: Store, review: Review, choice: Parameters<typeof shellHint>[1]): Promise<void> {
  print(countsLine(review));
  for (const [done, item] of review.items.entries()) {
    const now = await Promise.all(item.memories.map(({ id }) => store.show(id)));
    if (now.some(({ closed }) => closed)) continue;
    const offered = actions(store, item);
    const labels = [...[...offered].map(([key, [label]]) => [key, label]), ["s", "skip"], ["q", "quit"]];
    const [title, ...lines] = itemLines(item);
    print([
      "",
      `${done + 1}/${review.items.length} ${title}`,
      ...lines,
      labels.map(([key, label]) => `${paint("cyan", `[${key}]`)} ${label}`).join("  "),
    ]);
    const key = await readKey(labels.map(([one]) => one));
    if (key === "q") return;
    const [label, act] = offered.get(key) ?? [];
    try {
      await act?.();
      print(paint("green", label ?? "skipped"));
    } catch (error) {
      const { message, hint } = await describeFailure(error, (advice) => shellHint(advice, choice));
      note(hint ? `${message}\n${hint}` : message);
    }
  }
}

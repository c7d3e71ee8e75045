import { openStore } from "../../lib/store.js";
import { isTerminal, jsonText, note, print, readJsonObject } from "../output/terminal.js";
import { answer } from "./answer.js";
import { type Fields, fields } from "./fields.js";
import { type HookArguments, isGemini } from "./translate.js";

const MAX_INPUT_BYTES = 8 * 1024 * 1024;

/** Reads a hook's arguments by hand: yargs is slow to load, and a hook must ignore a bad argument, not fail. */
export function hookArguments(argv: readonly string[]): HookArguments {
  const words = argv.flatMap((arg) => (arg.startsWith("--") ? arg.split(/=(.*)/s, 2) : [arg]));
  const after = (flag: string): string | undefined =>
    words.includes(flag) ? words[words.indexOf(flag) + 1] : undefined;
  return {
    event: words.find((word, i) => !word.startsWith("-") && !["--agent", "--project"].includes(words[i - 1])),
    agent: after("--agent"),
    project: after("--project"),
    global: words.includes("--global"),
    explain: words.includes("--explain"),
  };
}

async function printAnswer(args: HookArguments): Promise<void> {
  if (isTerminal(0)) return note("lerim hook reads an agent's JSON on stdin. See `lerim hook --help`.");
  let input: Fields = {};
  let output: object | undefined;
  try {
    input = fields(readJsonObject(MAX_INPUT_BYTES));
    const { project, global } = args;
    output = await answer(input, args, (cwd, explain) =>
      openStore({ cwd, project, global, onNote: explain ? note : undefined }),
    );
  } finally {
    // Given no output, Gemini CLI parses stderr instead.
    if (output || isGemini(input, args, process.env)) print(jsonText(output ?? {}));
  }
}

/** Reads an agent's JSON on stdin, and prints one object or nothing. It never fails: exit code 2 would block the agent. */
export async function runHook(args: HookArguments): Promise<void> {
  await printAnswer(args)
    .catch((error: Error) => {
      if (args.explain || process.env.LERIM_DEBUG) note(error.stack ?? "");
    })
    // Stderr may be unwritable too.
    .catch(() => {});
}

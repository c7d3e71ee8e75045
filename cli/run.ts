import { usageError } from "../lib/model/error.js";
import { openStore } from "../lib/store.js";
import manifest from "../package.json" with { type: "json" };
import { describeFailure } from "./output/failure.js";
import { type StoreChoice, shellHint } from "./output/hints.js";
import { jsonText, note, print } from "./output/terminal.js";
import { type Command, wordsOf } from "./parse/command.js";
import { guardedArguments, parseArguments, plainWords } from "./parse/parse.js";
import { unguard } from "./parse/verbatim.js";
import { TOPICS } from "./registry.js";

/** The commands that the leading words could mean: one, or a whole group when its second word is missing or wrong. */
async function commandsNamed([first, second]: string[]): Promise<Command[]> {
  const topic = TOPICS.find(({ words }) => words.includes(first));
  if (!topic) throw await (await import("./parse/misuse.js")).unknownCommand(unguard(first));
  const family = (await topic.load()).commands.filter((command) => wordsOf(command)[0] === first);
  const exact = family.filter((command) => (wordsOf(command)[1] ?? second) === second);
  return exact.length ? exact : family;
}

/** `chosen` is filled in once the store is open, so that a later failure's hint can name it. */
async function run(argv: string[], chosen: StoreChoice): Promise<number> {
  const printHelp = (lines: string[]): void =>
    print(argv.includes("--json") ? jsonText({ help: lines.join("\n") }, 2) : lines);
  if (argv[0] === "--get-yargs-completions") {
    await (await import("./help.js")).printCompletions(argv);
    return 0;
  }
  const words = await plainWords(argv);
  const askedHelp = words[0] === "\0help" && words.shift() !== undefined;
  if (!words.length && argv.some((arg) => arg === "--version" || arg === "-v")) {
    print(argv.includes("--json") ? jsonText({ version: manifest.version }) : manifest.version);
    return 0;
  }
  if (!words.length) {
    const unknown = argv.find((arg) => !["--help", "-h", "help", "--json"].includes(arg));
    if (unknown) throw usageError("No command was given.", "See `lerim --help`.");
    printHelp(await (await import("./help.js")).overview());
    return argv.length ? 0 : 2;
  }
  const commands = await commandsNamed(words);
  const [command] = commands;
  if (askedHelp || guardedArguments(argv, command).includes("--help=true")) {
    printHelp((await import("./help.js")).helpFor(commands));
    return 0;
  }
  if (commands.length > 1) {
    const choices = commands.map((member) => wordsOf(member)[1]).join(", ");
    throw usageError(`\`lerim ${words[0]}\` needs one of: ${choices}.`, `See \`lerim ${words[0]} --help\`.`);
  }

  const args = (await parseArguments(argv, command)) as Parameters<Command["run"]>[1];
  const store = await openStore({
    project: args.project,
    global: args.global,
    onNote: (_text, advice) => note(shellHint(advice, args)),
  });
  Object.assign(chosen, { project: args.project, global: args.global });
  const result = await command.run(store, args);
  if (result !== undefined) print(args.json ? jsonText(result, 2) : command.render(result, args, store));
  return command.failed?.(result, args) ? 1 : 0;
}

/** Runs one command and returns its exit code. */
export async function runCommandLine(argv: string[]): Promise<number> {
  const chosen: StoreChoice = {};
  try {
    return await run(argv, chosen);
  } catch (error) {
    const failure = await describeFailure(error, (advice) => shellHint(advice, chosen));
    note(`lerim: ${failure.message}${failure.hint ? `\n${failure.hint}` : ""}`);
    if (process.env.LERIM_DEBUG && error instanceof Error) note(error.stack ?? "");
    if (argv.includes("--json")) print(jsonText({ error: failure }, 2));
    return failure.code === "usage" ? 2 : 1;
  }
}

import { type Command, wordsOf } from "./command.js";
import { parserFor } from "./parse.js";
import { allCommands, TOPICS } from "./registry.js";

const WIDTH = 100;

/** Every command on one screen. */
export async function overview(): Promise<string[]> {
  const topics = await Promise.all(TOPICS.map(async ({ title, load }) => ({ title, ...(await load()) })));
  const width = Math.max(...topics.flatMap(({ commands }) => commands.map(({ usage }) => usage.length)));
  return [
    "lerim: memory for coding agents and the people who work with them, as plain files in git",
    ...topics.flatMap(({ title, commands }) => [
      "",
      `${title}:`,
      ...commands.map(({ usage, summary }) => `  ${usage.padEnd(width)}  ${summary}`),
    ]),
    "",
    "Every command takes --json, --project <name|path>, --global and --help. `lerim --version` prints the version.",
    "",
    "Examples:",
    '  lerim remember "The API listens on port 8080."',
    "  lerim search api port",
  ];
}

/** The help of one command, or of several that share their first word. */
export async function helpFor(commands: readonly Command[]): Promise<string> {
  const words = commands.length === 1 ? wordsOf(commands[0]) : wordsOf(commands[0]).slice(0, 1);
  // yargs would wrap an example in the middle of its command.
  const parser = parserFor(commands.map((command) => ({ ...command, examples: [] })))
    .help("help", "Show help")
    .wrap(WIDTH);
  const text = await new Promise<string>((resolve) =>
    parser.parse([...words, "--help"], {}, (_error, _argv, output) => resolve(output)),
  );
  const examples = commands.flatMap(({ examples }) => (commands.length === 1 ? examples : examples.slice(0, 1)));
  return [
    text.replace(/ *\[array\]( \[required\] \[default: \[\]\])?/g, ""),
    "",
    "Examples:",
    ...examples.map((example) => `  ${example}`),
  ].join("\n");
}

/** Prints what the shell may offer. `argv` is what the completion script passes. */
export async function printCompletions(argv: string[]): Promise<void> {
  await parserFor(await allCommands(), argv)
    .completion("completion", false)
    .parseAsync();
}

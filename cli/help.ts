import type { Options } from "yargs";
import { table } from "./output/render.js";
import { type Command, fullUsage, wordsOf } from "./parse/command.js";
import { GLOBAL_OPTIONS, parserFor } from "./parse/parse.js";
import { allCommands, GROUPS, TOPICS } from "./registry.js";

const DAILY = ["setup", "remember", "search", "about", "review", "push", "pull"];

/** Every command on one screen, those of daily use first. */
export async function overview(): Promise<string[]> {
  const topics = await Promise.all(TOPICS.map(async ({ title, load }) => ({ title, ...(await load()) })));
  const all = topics.flatMap(({ commands }) => commands);
  const daily = DAILY.flatMap((word) => all.filter((command) => wordsOf(command)[0] === word));
  const rest = topics.map(({ title, commands }) => ({
    title,
    commands: commands.filter((one) => !daily.includes(one)),
  }));
  const width = Math.max(...all.map(({ usage }) => usage.length));
  return [
    "lerim: memory for coding agents and the people who work with them, as plain files in git",
    ...[{ title: "Every day", commands: daily }, ...rest].flatMap(({ title, commands }) => [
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

function section(title: string, rows: readonly string[][]): string[] {
  return rows.length ? ["", `${title}:`, ...table(rows).map((line) => `  ${line}`)] : [];
}

function flagRows(options: Record<string, Options> = {}): string[][] {
  return Object.entries(options).map(([name, { type, choices, describe, demandOption, default: fallback }]) => {
    const value = type === "boolean" ? "" : type === "number" ? " <number>" : " <text>";
    const need = demandOption ? " (required)" : fallback === undefined ? "" : ` (default: ${fallback})`;
    return [`--${name}${value}`, `${describe}${choices ? `: ${choices.join(", ")}` : ""}${need}`];
  });
}

/** The help of one command, or of several that share their first word. */
export function helpFor(commands: readonly Command[]): string[] {
  const [command] = commands;
  const [group] = wordsOf(command);
  const own =
    commands.length === 1
      ? [
          `lerim ${fullUsage(command)}`,
          "",
          command.summary,
          ...section(
            "Arguments",
            Object.entries(command.positionals ?? {}).map(([name, { describe }]) => [name, describe]),
          ),
          ...section("Flags", flagRows(command.options)),
        ]
      : [
          `lerim ${group}`,
          "",
          GROUPS[group],
          ...section(
            "Commands",
            commands.map(({ usage, summary }) => [usage, summary]),
          ),
        ];
  const examples = commands.length === 1 ? command.examples : commands.map(({ examples }) => examples[0]);
  return [
    ...own,
    ...section("Flags of every command", flagRows(GLOBAL_OPTIONS)),
    ...section(
      "Examples",
      examples.map((example) => [example]),
    ),
  ];
}

/** Prints what the shell may offer. `argv` is what the completion script passes. */
export async function printCompletions(argv: string[]): Promise<void> {
  await parserFor(await allCommands(), argv)
    .completion("completion", false)
    .parseAsync();
}

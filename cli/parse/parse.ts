import yargs, { type Argv, type Options } from "yargs";
import { allCommands, GROUPS } from "../registry.js";
import { type Command, camelCase, wordsOf } from "./command.js";
import { guardText, unguard } from "./verbatim.js";

export const GLOBAL_OPTIONS = {
  json: { type: "boolean", describe: "Print one JSON value" },
  project: { type: "string", describe: "Use only this project's store: a registered name or a path" },
  global: { type: "boolean", describe: "Use only your personal store" },
  help: { type: "boolean", alias: "h", describe: "Show help" },
} as const satisfies Record<string, Options>;

function declared(options: Record<string, Options>): Record<string, Options> {
  const entries = Object.entries(options).map(([name, option]) => [
    name,
    { requiresArg: option.type !== "boolean", ...option },
  ]);
  return Object.fromEntries(entries);
}

function declare(parser: Argv, command: Command): Argv {
  for (const [name, positional] of Object.entries(command.positionals ?? {}))
    parser.positional(name, { type: "string", ...positional });
  return parser.options(declared(command.options ?? {}));
}

function globalParser(argv: readonly string[]): Argv {
  return yargs(argv)
    .scriptName("lerim")
    .detectLocale(false)
    .help(false)
    .version(false)
    .exitProcess(false)
    .strictOptions()
    .parserConfiguration({
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "dot-notation": false,
      "boolean-negation": false,
      "greedy-arrays": false,
      "camel-case-expansion": false,
    })
    .options(declared(GLOBAL_OPTIONS));
}

/** A yargs parser that can complete these commands, and runs none of them. */
export function parserFor(commands: readonly Command[], argv: readonly string[] = []): Argv {
  const parser = globalParser(argv);
  const register = (parent: Argv, command: Command, usage: string): Argv =>
    parent.command(usage, command.summary, (inner) => declare(inner, command));
  for (const word of new Set(commands.map((command) => wordsOf(command)[0]))) {
    const family = commands.filter((command) => wordsOf(command)[0] === word);
    if (!GROUPS[word]) register(parser, family[0], family[0].usage);
    else {
      parser.command(word, GROUPS[word], (group) => {
        for (const command of family) register(group, command, command.usage.slice(word.length + 1));
      });
    }
  }
  return parser;
}

export function guardedArguments(argv: readonly string[], command?: Command): string[] {
  return guardText(argv, { ...GLOBAL_OPTIONS, ...command?.options });
}

/** The guarded arguments that are neither flags nor their values. The first of them name the command. */
export async function plainWords(argv: readonly string[]): Promise<string[]> {
  const isWord = (arg: string): boolean => !arg.startsWith("-");
  const guarded = guardedArguments(argv);
  const words = guarded.filter(isWord);
  const nameLength = Object.hasOwn(GROUPS, words[0]) ? 2 : 1;
  const isGlobalFlag = (arg: string): boolean =>
    Object.keys(GLOBAL_OPTIONS).some((name) => arg.startsWith(`--${name}=`));
  const leading = guarded.filter((arg) => !isGlobalFlag(arg)).slice(0, nameLength);
  if (!words.length || leading.every(isWord)) return words;
  // A command's own flag comes before its name. Whether that flag takes a value is the same in every command.
  const options = (await allCommands()).map((command) => command.options);
  return guardText(argv, Object.assign({}, GLOBAL_OPTIONS, ...options)).filter(isWord);
}

/** The command's arguments, checked, with their text exactly as typed. */
export async function parseArguments(argv: readonly string[], command: Command): Promise<Record<string, unknown>> {
  const options: Record<string, Options> = { ...GLOBAL_OPTIONS, ...command.options };
  const problems: string[] = [];
  const refuse = (problem: string): void => void problems.push(problem);
  // The command is not registered with yargs, which would then parse the line three times.
  const parser = globalParser(guardedArguments(argv, command)).options(declared(command.options ?? {}));
  const parsed = parser.fail(refuse).parseSync();
  const args: Record<string, unknown> = {};
  for (const [name, option] of Object.entries(options)) {
    const values = [parsed[name]].flat().map((value) => (typeof value === "string" ? unguard(value) : value));
    if (values.some(Number.isNaN)) refuse(`--${name} needs a number.`);
    if (values.length > 1 && !option.array) refuse(`--${name} was given more than once.`);
    args[name] = option.array && parsed[name] !== undefined ? values : values[0];
    args[camelCase(name)] = args[name];
  }
  const named = wordsOf(command).length;
  const words = parsed._.slice(named).map((word) => unguard(`${word}`));
  for (const slot of command.usage.split(" ").slice(named)) {
    const taken = words.splice(0, slot.includes("..") ? words.length : 1);
    if (taken.length) args[slot.replace(/\W/g, "")] = slot.includes("...") ? taken : taken.join(" ");
    else if (slot.startsWith("<")) refuse(`${slot} is missing.`);
  }
  if (words.length) refuse(`Unexpected word: ${words[0]}. Text with spaces needs quotes.`);
  if (!problems.length) return args;
  // A mistyped flag is the likely cause of whatever else is missing.
  const problem = problems.find((text) => text.startsWith("Unknown")) ?? problems[0];
  throw (await import("./misuse.js")).badArguments(unguard(problem), command, Object.keys(options));
}

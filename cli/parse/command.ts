import type { ArgumentsCamelCase, InferredOptionTypes, Options } from "yargs";
import type { Store } from "../../lib/store.js";

export interface Positional {
  describe: string;
}

type Flags = Record<string, Options>;
/** A positional is one string. The words of `<words..>` are joined with spaces, and those of `<path...>` stay a list. */
type Slot<Name extends string> = Name extends `${infer Bare}...`
  ? { [K in Bare]: string[] }
  : { [K in Name extends `${infer Bare}..` ? Bare : Name]: string };
type Positionals<Usage extends string> = Usage extends `${string}<${infer Name}>${infer Rest}`
  ? Slot<Name> & Positionals<Rest>
  : Usage extends `${string}[${infer Name}]${infer Rest}`
    ? Partial<Slot<Name>> & Positionals<Rest>
    : unknown;

export type Arguments<Usage extends string, F extends Flags> = Positionals<Usage> &
  ArgumentsCamelCase<InferredOptionTypes<F>> & { json?: boolean; project?: string; global?: boolean };

/** A command declares its flags, calls one operation and renders the result. `--json` prints the result itself. */
export interface Command<Usage extends string = string, F extends Flags = Flags, Result = unknown> {
  usage: Usage;
  summary: string;
  positionals?: Record<string, Positional>;
  options?: F;
  examples: string[];
  run(store: Store, args: Arguments<Usage, F>): Promise<Result>;
  render(result: Result, args: Arguments<Usage, F>, store: Store): string | readonly string[];
  /** Whether a result that was printed still ends in exit code 1. */
  failed?(result: Result, args: Arguments<Usage, F>): boolean;
}

export function command<Usage extends string, Result, const F extends Flags = Record<never, Options>>(
  definition: Command<Usage, F, Result>,
): Command {
  return definition as unknown as Command;
}

/** The library's options and the tools' arguments are the flags in camel case. */
export function camelCase(flag: string): string {
  return flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
}

/** The words that name a command, without its positionals. */
export function wordsOf({ usage }: Command): string[] {
  return usage.split(" ").filter((word) => !/^[<[]/.test(word));
}

/** The usage with the flags that the command cannot do without. */
export function fullUsage({ usage, options = {} }: Command): string {
  const required = Object.keys(options).filter((name) => options[name].demandOption);
  return [usage, ...required.map((name) => `--${name} <text>`)].join(" ");
}

import { type LerimError, usageError } from "../../lib/model/error.js";
import { isWithinOneSlip } from "../../lib/model/text/one-slip.js";
import { allCommands } from "../registry.js";
import { type Command, fullUsage, wordsOf } from "./command.js";

/** What other tools call a command. */
const SYNONYMS: Readonly<Record<string, string>> = {
  clone: "init --from",
  delete: "forget",
  fetch: "pull",
  find: "search",
  log: "history",
  ls: "memory list",
  remove: "forget",
  rm: "forget",
  undo: "restore",
};

/** Whether the two start alike, or differ by a letter that was added, dropped, changed or swapped. */
function isNear(typed: string, word: string): boolean {
  return (
    (typed.length >= 3 && typed.slice(0, 3) === word.slice(0, 3)) || (word.length > 3 && isWithinOneSlip(typed, word))
  );
}

function didYouMean(candidates: readonly string[]): string {
  return candidates.length ? `Did you mean ${[...new Set(candidates)].join(" or ")}? ` : "";
}

export async function unknownCommand(typed: string): Promise<LerimError> {
  const names = (await allCommands()).map(wordsOf);
  const near = [
    ...(Object.hasOwn(SYNONYMS, typed) ? [SYNONYMS[typed]] : []),
    ...names.filter(([, second]) => second === typed).map((words) => words.join(" ")),
    ...names.map(([first]) => first).filter((word) => isNear(typed, word)),
  ];
  return usageError(`Unknown command: ${typed}`, `${didYouMean(near)}See \`lerim --help\`.`);
}

/** A problem with a command's arguments, which may be in yargs's words, as the user should read it. */
export function badArguments(problem: string, command: Command, flags: readonly string[]): LerimError {
  const dashed = (names: string): string => names.replace(/[^\s,]+/g, (name) => (name[1] ? "--" : "-") + name);
  const message = problem
    .replace(/\s*\n\s*/g, " ")
    .replace(/^Unknown argument(s?): (.*)/, (_, plural, names) => `Unknown flag${plural}: ${dashed(names)}`)
    .replace(/^Missing required arguments?: (.*)/, (_, names) => `Missing: ${dashed(names)}`)
    .replace(/^Not enough arguments following: (.*)/, "--$1 needs a value.")
    .replace(
      /^Invalid values: Argument: (\S+), Given: (.*?), Choices: (.*?)( Argument: .*)?$/,
      "--$1 takes one of $3, not $2.",
    );
  const unknown = /^Unknown flags?: --([^,]+)/.exec(message)?.[1];
  const near = unknown ? flags.filter((flag) => isNear(unknown, flag)).map(dashed) : [];
  const asText =
    unknown && !near.length && command.usage.includes("..") ? "Text that looks like a flag goes after --. " : "";
  return usageError(
    message,
    `${didYouMean(near)}${asText}Usage: lerim ${fullUsage(command)}. See \`lerim ${wordsOf(command).join(" ")} --help\`.`,
  );
}

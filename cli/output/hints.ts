import { commandLine, type Hint, hintText, inProse, type Suggestion } from "../../lib/model/hint.js";

/** The flags with which the user chose a store. */
export interface StoreChoice {
  project?: string;
  global?: boolean;
}

/** Whether a suggestion is a command that acts on a store, and does not say which. */
function needsStore({ command, flags }: Suggestion): boolean {
  if (command === null || ["project", "completion"].includes(command.split(" ")[0])) return false;
  return !["project", "global", "help"].some((name) => name in flags);
}

/** The suggestion, aimed at the chosen store unless it names one itself. */
export function inStore(suggestion: Suggestion, { project, global }: StoreChoice): Suggestion {
  if (!needsStore(suggestion)) return suggestion;
  if (global) return { ...suggestion, flags: { global, ...suggestion.flags } };
  return project === undefined ? suggestion : { ...suggestion, flags: { project, ...suggestion.flags } };
}

/** A hint whose commands work from where the user stands. */
export function shellHint(advice: Hint, choice: StoreChoice): string {
  return hintText(advice, (suggestion) => inProse(inStore(suggestion, choice)));
}

/** One such command without backticks, for the end of a line. */
export function shellCommand(suggestion: Suggestion, choice: StoreChoice): string {
  return commandLine(inStore(suggestion, choice));
}

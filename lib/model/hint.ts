/** A command that a hint suggests. A value in angle brackets, such as `<id>`, is for the user to fill in. */
export interface Suggestion {
  /** The command's words, such as `memory add`. Null for flags to add to the command that was just run. */
  command: string | null;
  args: readonly string[];
  /** By their names on the command line. A switch is `true`. */
  flags: Readonly<Record<string, string | true>>;
  /** It ends its hint after a colon, and so needs no backticks. */
  standsAlone?: boolean;
}

/** Advice on the next step. Its commands are data, so that each interface spells them in its own way. */
export type Hint = string | readonly (string | Suggestion)[];

export function suggest(command: string, args: Suggestion["args"] = [], flags: Suggestion["flags"] = {}): Suggestion {
  return { command, args, flags };
}

/** One flag of the command that was just run. */
export function flag(name: string, value: string | true = true): Suggestion {
  return { command: null, args: [], flags: { [name]: value } };
}

/** A template tag: hint`Run ${suggest("status")}.` */
export function hint(texts: TemplateStringsArray, ...values: (Hint | Suggestion | number)[]): Hint {
  return texts.flatMap((text, i) => {
    const standsAlone = text.endsWith(": ") && i === values.length - 1 && texts[i + 1] === "";
    const parts = [text, values[i] ?? []].flat();
    return parts.map((part) => (typeof part !== "object" ? `${part}` : standsAlone ? { ...part, standsAlone } : part));
  });
}

/** A word as a POSIX shell needs it to arrive unchanged. */
export function shellWord(word: string): string {
  return /^([\w./:@=,+-]+|<[\w -]+>)$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A suggestion as it is typed. */
export function commandLine({ command, args, flags }: Suggestion): string {
  const options = Object.entries(flags).flatMap(([name, value]) =>
    value === true ? [`--${name}`] : [`--${name}`, value],
  );
  // What the user must fill in comes last.
  const words = args.some((arg) => arg.startsWith("<")) ? [...options, ...args] : [...args, ...options];
  return [...(command === null ? [] : ["lerim", command]), ...words.map(shellWord)].join(" ");
}

/** A command in backticks, or a flag without them. */
export function inProse(suggestion: Suggestion): string {
  return suggestion.command === null || suggestion.standsAlone
    ? commandLine(suggestion)
    : `\`${commandLine(suggestion)}\``;
}

export function hintText(advice: Hint, spell: (suggestion: Suggestion) => string = inProse): string {
  return typeof advice === "string"
    ? advice
    : advice.map((part) => (typeof part === "string" ? part : spell(part))).join("");
}

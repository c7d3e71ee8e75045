import type { Options } from "yargs";

// yargs reads text that starts with a dash as flags, strips quotes, and takes a final "help" for --help.
// A guard in front makes it leave such text alone. No real argument can contain the guard.
const GUARD = "\0";

const FLAG = /^--?[a-z][\w-]*(=|$)/i;

function guard(text: string): string {
  return /^(["'-]|help$|$)/.test(text) ? GUARD + text : text;
}

export function unguard(text: string): string {
  return text.replaceAll(GUARD, "");
}

/** The arguments with everything that is text, and not a flag, made safe from the parser, and each flag by its full name. */
export function guardText(argv: readonly string[], options: Record<string, Options>): string[] {
  const nameOf = (arg: string): string | undefined => {
    const typed = arg === "-h" ? "h" : arg.replace(/^--|=.*/gs, "");
    return Object.keys(options).find((name) => name === typed || options[name].alias === typed);
  };
  const isOwnFlag = (arg: string): boolean => FLAG.test(arg) && nameOf(arg) !== undefined;
  const guarded: string[] = [];
  for (let i = 0; i < argv.length; i++) {
    const arg = argv[i];
    if (arg === "--") return [...guarded, ...argv.slice(i + 1).map(guard)];
    if (!FLAG.test(arg) || (/\s/.test(arg) && !isOwnFlag(arg))) {
      guarded.push(guard(arg));
      continue;
    }
    const [typed, inline] = arg.split(/=(.*)/s);
    const name = nameOf(arg);
    const [flag, type] = name ? [`--${name}`, options[name].type] : [typed];
    const takesNext =
      inline === undefined &&
      type !== "boolean" &&
      type !== undefined &&
      i + 1 < argv.length &&
      !isOwnFlag(argv[i + 1]);
    const value = takesNext ? argv[++i] : inline;
    if (value !== undefined) guarded.push(`${flag}=${type === "string" ? guard(value) : value || "NaN"}`);
    // A bare boolean flag would swallow a following "true" or "false".
    else guarded.push(type === "boolean" ? `${flag}=true` : flag);
  }
  return guarded;
}

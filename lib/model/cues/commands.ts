/** Shell commands, as far as telling which programs run and which files they name. Nothing here runs one. */
import parse from "shell-quote/parse.js";

const LONGEST_COMMAND = 16_384;
const DEEPEST_SHELL = 3;
const HEREDOC = /(<<-?\s*(['"]?)(\w+)\2[^\n]*)\n[\s\S]*?(?:\n\s*\3(?=\n|$)|$)/g;
const ASSIGNMENT = /^\w+=/;
/** Words after which another command starts, and the options that may stand between. */
const WRAPPER =
  /^(?:sudo|time|env|nohup|nice|command|exec|xargs|timeout|if|then|else|do|while|!|\{|npx|bunx|pnpx|uvx|(?:uv|poetry|pipenv|pdm|hatch) run|(?:pnpm|npm|yarn|bundle|mise) (?:exec|dlx)|python3? -m)(?= )/;
/** Options that only say where a program works, and stand before its subcommand. */
const WHERE = /^(?:-C|-c|-F|--filter|--dir|--prefix|--cwd|--directory)$/;

/** The words of each part of a chain, a pipe or a script. Variables stay as they are written. */
export function commandParts(command: string, depth = 0): string[][] {
  const script = command
    .slice(0, LONGEST_COMMAND)
    .replace(HEREDOC, "$1")
    .replace(/\\\r?\n|(?:^|[ \t])#(?=\s).*/gm, " ")
    .replace(/\r?\n/g, " ; ")
    // The parser would take the rest of the script for a comment, and refuses `${}`.
    .replace(/#|\$\{/g, "_");
  const parts: string[][] = [[]];
  for (const token of parse(script, (name) => `$${name}`)) {
    const word = typeof token === "string" ? token : "pattern" in token ? token.pattern : null;
    if (word !== null) parts[parts.length - 1].push(word);
    else if ("op" in (token as object) && !/[<>]/.test((token as { op: string }).op)) parts.push([]);
  }
  return parts.flatMap((words) => {
    const isShell = /^(?:.*\/)?(?:ba|z|da)?sh$/.test(words[0]) && /^-\w*c$/.test(words[1] ?? "");
    if (isShell && words[2] && depth < DEEPEST_SHELL) return commandParts(words[2], depth + 1);
    return words.length ? [words] : [];
  });
}

/** A command's words in the one spelling by which commands are compared. */
export function plainCommand(words: readonly string[]): string[] {
  const start = words.findIndex((word) => !ASSIGNMENT.test(word));
  if (start === -1) return [];
  const [path, ...rest] = words.slice(start);
  const program = path.slice(path.lastIndexOf("/") + 1).replace(/^python3$/, "python");
  let at = 0;
  while (WHERE.test(rest[at] ?? "") && at + 2 < rest.length) at += 2;
  // `npm run test` is `npm test`.
  if (rest[at] === "run" && at + 1 < rest.length && /^(?:p?npm|yarn|bun)$/.test(program)) at++;
  return [program, ...rest.slice(at).map((word) => word.replace(/^\.\//, ""))];
}

/** A command, and each that it only wraps: `sudo npx jest` runs `npx jest`, and `jest`. */
export function commandsRun(words: readonly string[]): string[][] {
  const found: string[][] = [];
  for (let rest = plainCommand(words); rest.length && found.length <= DEEPEST_SHELL; ) {
    found.push(rest);
    const wrapper = WRAPPER.exec(rest.join(" "))?.[0].split(" ").length;
    const inner = wrapper ? rest.findIndex((word, at) => at >= wrapper && !/^(?:-|\d+[smh]?$)/.test(word)) : -1;
    rest = inner === -1 ? [] : plainCommand(rest.slice(inner));
  }
  return found;
}

/** Whether a command starts with these words. `npm test` also starts `npm test:unit`, and `*` ends a word anywhere. */
export function startsWith(command: readonly string[], start: readonly string[]): boolean {
  return start.every((word, at) => {
    const typed = command[at] ?? "";
    if (word.endsWith("*")) return typed.startsWith(word.replace(/:?\*$/, ""));
    return typed === word || (at === start.length - 1 && typed.startsWith(word) && /[:=/@]/.test(typed[word.length]));
  });
}

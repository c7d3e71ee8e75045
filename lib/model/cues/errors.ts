/** Errors as a memory quotes them, and as a program prints them. */

const ERROR_WORD =
  /error|exception|fail|fatal|panic|cannot|can't|couldn't|unable|not |no such|denied|refused|invalid|unexpected|missing|time[d ]*out|undefined|exceed|already|too many/i;
/** A name that stands for one error: ECONNRESET, ERR_REQUIRE_ESM, TS2307, E0382, UnicodeDecodeError. */
const ERROR_NAME =
  /\b(?:E(?:ACCES|ADDR|AGAIN|BUSY|CONN|EXIST|HOST|INVAL|ISDIR|MFILE|NET|NO[EMST]|PERM|PIPE|RESOLVE|ROFS|TIMEDOUT)[A-Z]*|ERR_[A-Z_]{3,60}|[A-Z]{1,3}\d{4,5}|SIG(?:SEGV|ABRT|BUS|KILL)|(?:[A-Z][a-z]{1,20}){1,6}(?:Error|Exception|Warning))\b/g;
/** A language's own errors, which say nothing of the cause. */
const GENERIC = /^(?:Type|Value|Key|Index|Attribute|Name|Runtime|Syntax|Reference|Range|Assertion)(?:Error|Exception)$/;
const QUOTED = /`([^`\n]{8,300})`|["“]([^"”\n]{8,300})["”]/g;
const PLACEHOLDER = /\.\.\.|…|<[^<>]*>|\{[^{}]*\}/;
const READ_AT_EACH_END = 8000;

/** Text without what differs between two printings of one error: letter case, spacing, quotes, colours and numbers. */
export function errorKey(text: string): string {
  return (
    text
      // biome-ignore lint/suspicious/noControlCharactersInRegex: terminal colours
      .replace(/\x1b\[[\d;]*m|['"`‘’“”]/g, "")
      .replace(/\b\d+\b/g, "0")
      .replace(/\s+/g, " ")
      .trim()
      .toLowerCase()
  );
}

/** The errors that a text names, or quotes in enough words to tell them from others. */
export function errorsQuoted(text: string): string[] {
  const names = (text.match(ERROR_NAME) ?? []).filter((name) => !GENERIC.test(name));
  const quotes = Array.from(text.matchAll(QUOTED), ([, code, quote]) =>
    (code ?? quote).split(PLACEHOLDER).reduce((longest, piece) => (piece.length > longest.length ? piece : longest)),
  ).filter((quote) => (quote.match(/\S+/g)?.length ?? 0) >= (ERROR_WORD.test(quote) ? 2 : 3) && quote.length >= 12);
  return [...new Set([...names, ...quotes])];
}

/** The part of a tool's output in which to look for errors. Unless it `failed` for certain, only lines that tell of one. */
export function errorText(output: string, failed: boolean): string {
  const ends =
    output.length > 2 * READ_AT_EACH_END
      ? `${output.slice(0, READ_AT_EACH_END)}\n${output.slice(-READ_AT_EACH_END)}`
      : output;
  const tellsOfError = (line: string): boolean => ERROR_WORD.test(line) || line.search(ERROR_NAME) !== -1;
  return errorKey(failed ? ends : ends.split("\n").filter(tellsOfError).join("\n"));
}

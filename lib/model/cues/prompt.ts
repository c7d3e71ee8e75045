/** Separates what a person asks for from what is pasted, or added by the agent, around it. */

export interface PromptParts {
  request: string;
  /** The messages of pasted errors, without their stack frames. */
  errors: string;
  /** The words of the request that look like paths. */
  paths: string[];
}

const READ_AT_EACH_END = 8000;
const MOST_PATHS = 20;
/** Agents wrap their own notices in tags such as `<task-notification>`, `<system-reminder>` and `<ide_opened_file>`. */
const NOTICE =
  /<((?:task|system|command|local-command|ide|subagent|environment|turn|hook|bash|user-prompt|teammate|session)[-_][\w-]{1,40})(?: [^<>]{0,300})?>[\s\S]*?(?:<\/\1>|$)/g;
const COMMIT_PREFIX = /^(?:feat|fix|chore|docs|refactor|perf|tests?|build|ci|style|revert)(?:\([^()\n]{0,60}\))?!?: /i;
const FRAME =
  /^\s*(?:at \S.*(?::\d+\)?$|\(.*\)$|:line \d+$|\) \{$)|File ".*", line \d|Traceback \(|goroutine \d|#?\d+:? +(?:0x|\S+::)|from \S+:\d+:in|\S+\.\w+:\d+(?: \+0x\w+)?$|[\w./*()-]+\.\S+\(.*\)$|\[signal |Node\.js v\d|note: run with|stack backtrace:|\.\.\. \d+ more|exit status \d)/;
const ERROR_LINE =
  /^\s*(?:(?:Uncaught |Caused by: |E +)?[\w.$]*(?:Error|Exception)(?: \[\w+\])?(?::|$)|(?:panic|fatal(?: error)?|error(?:\[\w+\]| TS\d+)?):|thread '.*' panicked|Exception in thread|npm (?:ERR!|error))/;
const PATH = /(?<![\w:/.-])@?((?:[\w.[\]-]{0,100}[/\\]){0,30}[\w.[\]-]{1,100})/g;

export function readPrompt(prompt: string): PromptParts {
  const typed = prompt.replace(NOTICE, "");
  const ends =
    typed.length > 2 * READ_AT_EACH_END
      ? `${typed.slice(0, READ_AT_EACH_END)}\n${typed.slice(-READ_AT_EACH_END)}`
      : typed;
  const [asked, errors]: string[][] = [[], []];
  let after: "frame" | "panic" | null = null;
  for (const line of ends.trim().replace(COMMIT_PREFIX, "").split(/\r?\n/)) {
    // Python indents the source under each frame, and Rust puts a panic's message on the next line.
    if (FRAME.test(line.slice(0, 500)) || (after === "frame" && /^\s+\S/.test(line))) after = "frame";
    else if (ERROR_LINE.test(line) || after === "panic") {
      after = /panicked at \S+:$/.test(line) ? "panic" : null;
      if (!after) errors.push(line);
    } else {
      asked.push(line);
      after = null;
    }
  }
  const request = asked.join("\n");
  const paths = Array.from(request.matchAll(PATH), ([, path]) => path.replace(/\.+$/, "")).filter((word) =>
    /\w[/\\]|\.[a-z]\w*$|^[A-Z][a-z]+file$/.test(word),
  );
  return { request, errors: errors.join("\n"), paths: [...new Set(paths)].slice(0, MOST_PATHS) };
}

import { usageError } from "../../lib/model/error.js";
import { counted } from "../../lib/model/text/plain-text.js";
import type { Finding } from "../../lib/operations/sharing/finding.js";
import type { Proposed } from "../../lib/operations/sharing/propose.js";
import type { Pulled } from "../../lib/operations/sharing/pull.js";
import { diffLines, diffMarkdown } from "../output/diff-text.js";
import { committedLines, pulledLines, pushedLines } from "../output/exchange-text.js";
import { orNothing } from "../output/render.js";
import { paint } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";

const DELETIONS = {
  "allow-deletions": { type: "boolean", describe: "Let a deletion of many memories through" },
} as const;
const MERGING = {
  ...DELETIONS,
  resend: { type: "boolean", describe: "Take back what a force push dropped, to send it again" },
} as const;
const SENDING = {
  ...MERGING,
  squash: { type: "boolean", describe: "Send the files as they are now, in one commit" },
} as const;

const remote = command({
  usage: "remote [url]",
  summary: "Name the repository that the store syncs with, or show it",
  positionals: { url: { describe: "Any address that git can push to" } },
  options: { origin: { type: "boolean", describe: "Use a `lerim` branch on the project's own remote" } },
  examples: ["lerim remote --origin", "lerim remote --global git@example.com:me/memory.git"],
  run: (store, args) => store.remote(args),
  render: ({ scope, url, branch }) =>
    url
      ? `The ${scope} store syncs with ${url}${branch ? `, branch ${branch}` : ""}`
      : `The ${scope} store has no remote.`,
});

const commit = command({
  usage: "commit",
  summary: "Commit files that were changed by hand",
  options: DELETIONS,
  examples: ["lerim commit"],
  run: (store, args) => store.commit(args),
  render: ({ committed }) => orNothing(committedLines(committed), "Nothing to commit."),
});

const push = command({
  usage: "push",
  summary: "Send memory to the remote, merging first if it moved",
  options: SENDING,
  examples: ["lerim push"],
  run: (store, args) => store.push(args),
  render: pushedLines,
});

const pull = command({
  usage: "pull",
  summary: "Merge the remote's memory, and say what changed",
  options: MERGING,
  examples: ["lerim pull"],
  run: (store, args) => store.pull(args),
  render: pulledLines,
});

const propose = command({
  usage: "propose [name]",
  summary: "Put unpushed memory on a branch for a pull request",
  positionals: { name: { describe: "The branch's name" } },
  options: { done: { type: "boolean", describe: "Return to the main branch, merged or not" }, ...SENDING },
  examples: ["lerim propose retry-policy", "lerim propose --done"],
  run: (store, args): Promise<Proposed | Pulled> => {
    if (Boolean(args.done) === (args.name !== undefined))
      throw usageError("Give a name, or --done.", "See `lerim propose --help`.");
    return args.name === undefined ? store.endProposal() : store.propose(args.name, args);
  },
  render: (result, args) =>
    "base" in result
      ? [
          ...pushedLines(result, args),
          `Open a pull request from ${result.branch} into ${result.base}. Later pushes update it.`,
        ]
      : pulledLines(result, args),
});

const diff = command({
  usage: "diff [range]",
  summary: "Tell a reviewer what a change to memory means",
  positionals: { range: { describe: "A..B, A...B or A; default: all that is not shared yet" } },
  options: {
    format: {
      type: "string",
      choices: ["text", "markdown"],
      default: "text",
      describe: "For a terminal or a pull-request comment",
    },
  },
  examples: ["lerim diff", "lerim diff origin/main...HEAD --format markdown"],
  run: (store, { range, format }) => store.diff(range, { squash: format === "markdown" }),
  render: (changes, { format }) =>
    format === "markdown" ? diffMarkdown(changes) : orNothing(diffLines(changes), "No changes to memory."),
});

/** A workflow command of GitHub Actions, escaped as its toolkit does. */
function annotation({ level, code, path, line, message }: Finding): string {
  const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
  return `::${level} file=${escaped(path, /[%\r\n:,]/g)},line=${line},title=lerim ${code}::${escaped(message, /[%\r\n]/g)}`;
}

function findingLine({ level, path, line, message }: Finding): string {
  return `${paint(level === "error" ? "red" : "yellow", level)}  ${path.replaceAll("\n", " ")}:${line}: ${message}`;
}

const check = command({
  usage: "check",
  summary: "Fail on unreadable files, credentials, conflicts and contested claims",
  options: {
    format: {
      type: "string",
      choices: ["text", "github"],
      default: "text",
      describe: "Plain lines, or GitHub Actions annotations",
    },
  },
  examples: ["lerim check --format github"],
  run: (store) => store.check(),
  render: ({ path, errors, warnings }, { format }) => [
    ...[...errors, ...warnings].map(format === "github" ? annotation : findingLine),
    `${counted(errors.length, "error")} and ${counted(warnings.length, "warning")} in ${path}`,
  ],
  failed: ({ ok }) => !ok,
});

export const commands: Command[] = [remote, commit, push, pull, propose, diff, check];

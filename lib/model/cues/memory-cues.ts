import type { FindableMemory } from "../record/searchable.js";
import { commandParts, plainCommand } from "./commands.js";
import { type Cue, cueTerm, KEY, MARK, placeMark } from "./cue.js";
import { errorKey, errorsQuoted } from "./errors.js";
import { isEverywhere, ONE_FILE } from "./glob-text.js";
import { globCues } from "./globs.js";

/** What a cue loses when the writer did not give it as one. */
const WEAKER = { cites: 0.5, text: 2 };
/** A long document names many things in passing. */
const MOST_NAMED = 24;
const PATH = /^[\w@./*-][\w@./*{},[\]-]*$/;
const FILE_NAME = /^[\w.-]*\.[a-z]\w{0,9}$|^[A-Z][a-z]+file$/;
const COMMAND = /^(?:\$ )?(?:\w+=\S+ )*[a-z./][\w./-]* [a-z-]/;

function weakened(cue: Cue): Cue {
  return { ...cue, narrowness: cue.narrowness - WEAKER[cue.from as keyof typeof WEAKER] };
}

function commandCues(written: string, from: Cue["from"]): Cue[] {
  return commandParts(written.replace(/^\$ /, "").replace(/ (?:<|\.\.\.|…).*/s, "")).flatMap((part) => {
    const words = plainCommand(part);
    // What follows the subcommand of a command in a text is an example.
    const test = from === "commands" ? words : words.slice(0, /^(?:run|exec|-m|compose)$/.test(words[1]) ? 3 : 2);
    if (test.length < (from === "commands" ? 1 : 2) || test[0] === "cd") return [];
    return [
      {
        key: KEY.program(test[0].replace(/:?\*$/, "")),
        from,
        written,
        narrowness: Math.min(ONE_FILE, 1 + test.length),
        test,
      },
    ];
  });
}

function namedCues(span: string): Cue[] {
  if (COMMAND.test(span)) return commandCues(span, "text");
  if (!PATH.test(span) || !/\w/.test(span)) return [];
  if (FILE_NAME.test(span))
    return [{ key: KEY.name(span), from: "text", written: span, narrowness: ONE_FILE - 1, test: [] }];
  return /[/*]/.test(span) ? globCues([span], "text") : [];
}

/** Every situation that a memory is for: those that its writer gave, and more weakly those that it names. */
export function cuesOf({ title, body, when = [], applies = [], commands = [], cites = [] }: FindableMemory): Cue[] {
  const text = body.startsWith(title) ? body : `${title}\n${body}`;
  const spans = [...new Set(Array.from(text.matchAll(/(?<!`)`([^`\n]{2,200})`/g), ([, span]) => span.trim()))];
  const cited = cites.map(
    ({ path }): Cue => ({ key: KEY.path(path), from: "cites", written: path, narrowness: ONE_FILE, test: [] }),
  );
  const errors = errorsQuoted([text, ...when].join("\n")).slice(0, MOST_NAMED);
  const files = [...globCues(applies, "applies"), ...cited.map(weakened)];
  const called = files.flatMap((cue) => {
    const name = cue.written.slice(cue.written.lastIndexOf("/") + 1);
    return FILE_NAME.test(name) ? [{ ...cue, key: KEY.called(name), test: [] }] : [];
  });
  return [
    ...files,
    ...called,
    ...commands.flatMap((command) => commandCues(command, "commands")),
    ...spans.flatMap(namedCues).slice(0, MOST_NAMED).map(weakened),
    ...errors.map(
      (written): Cue => ({
        key: KEY.error,
        from: "text",
        written,
        narrowness: ONE_FILE + 1,
        test: [errorKey(written)],
      }),
    ),
  ];
}

/** A memory's terms in the index of cues. A summary is never cued, and has only its place. */
export function cueTerms(record: FindableMemory): string[] {
  const placed = record.place ? [MARK.placed, placeMark(record.place)] : [];
  if (record.primitive === "summary") return placed;
  const waits = !isEverywhere(record.applies) || record.commands;
  const marks: unknown[] = [record.pinned && MARK.pinned, waits && MARK.waits, ...placed];
  return [...marks.filter((mark) => !!mark), ...cuesOf(record).map(cueTerm)] as string[];
}

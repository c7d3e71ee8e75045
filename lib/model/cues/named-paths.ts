import { globFault, isEverywhere, tidyGlob } from "./glob-text.js";

/** A path or glob that a memory rests on. It starts at the project's root unless it is `loose`. */
export interface NamedPath {
  path: string;
  /** A text may name a file by the end of its path. */
  loose: boolean;
}

const MOST_NAMED = 64;
const LONGEST_WORD = 300;
const ENDS_IN_FILE = /\w\.[a-z]\w{0,9}$|(?:^|\/)(?:[A-Z][a-z]+file|\.[a-z][\w.-]+)$/i;
/** Such a sentence is true because the path is gone. */
const TELLS_OF_REMOVAL =
  /\b(?:was|were|been|we) (?:removed|deleted|renamed|moved)\b|\bno longer exists?\b|\b(?:is|are) gone\b/i;

export function isGlob(path: string): boolean {
  return /[*?{]/.test(path);
}

function wordsIn(sentence: string): string[] {
  return sentence.split("`").flatMap((part, i) => {
    const isCode = i % 2 === 1;
    // Outside code a star is emphasis, and brackets are a link or an aside.
    const words = part.split(isCode ? /[\s"'=]+/ : /[\s"'*,;()[\]<>“”‘’]+/);
    // A span may be one path with spaces in it.
    return isCode && /^[\w.-]+\/.* .*\.\w+$/.test(part) ? [part, ...words] : words;
  });
}

function pathOf(word: string): NamedPath[] {
  if (word.length > LONGEST_WORD || !/[./\\]|file/.test(word)) return [];
  const bare = word.replace(/[.:!?]+$/, "").replace(/(?:#[\w-]+|:\d+(?:[-:]\d+)?|::[\w:]+)$/, "");
  // Routes, addresses and placeholders are not the project's files.
  if (/^[/\\~!-]|[:<>$|]/.test(bare) || !/\w/.test(bare)) return [];
  const isFile = ENDS_IN_FILE.test(bare);
  return isFile || /[/\\]/.test(bare) ? [{ path: bare, loose: isFile && !bare.startsWith("./") }] : [];
}

/** What a memory applies to, and the words of its text that may be paths. Only the project can say which are. */
export function namedPaths(memory: { title: string; body: string; applies?: readonly string[] }): NamedPath[] {
  const { title, body, applies = [] } = memory;
  const text = body.startsWith(title) ? body : `${title}\n${body}`;
  const sentences = /\/|\\|\.\w|file/.test(text) ? text.split(/\n|(?<=[.;!?]) (?=[A-Z`])/) : [];
  const inText = sentences.flatMap((sentence) =>
    TELLS_OF_REMOVAL.test(sentence) ? [] : wordsIn(sentence).flatMap(pathOf),
  );
  const named = new Map<string, NamedPath>();
  for (const { path: written, loose } of [...applies.map((path) => ({ path, loose: false })), ...inText]) {
    const path = tidyGlob(written);
    if (!named.has(path) && !globFault(path) && !isEverywhere([path]) && !/^\.lerim(\/|$)/.test(path))
      named.set(path, { path, loose: loose && !isGlob(path) });
  }
  return [...named.values()].slice(0, MOST_NAMED);
}

import { isStopWord, stemOf } from "./english.js";

/** One index term of a text. */
export interface Token {
  term: string;
  /** The folded spelling before stemming. */
  spelling: string;
  /** Counts the words before this one, stop words aside. A whole identifier shares the position of its first part. */
  position: number;
}

const LONGEST_TERM = 64;
const CACHED_WORDS = 50_000;

const ASCII_WORD = /[A-Za-z0-9]+(?:(?:[._']|-|__)[A-Za-z0-9]+){0,15}(?:(?:\+\+|#)(?![A-Za-z]))?/g;
const NON_ASCII = /[\u0080-\uffff]/;
/** Thai, Lao, Myanmar, Khmer, kana, Han and Hangul: scripts in which spaces do not mark off words. */
const UNSPACED =
  "\\u0e01-\\u0eff\\u1000-\\u1049\\u1780-\\u17d3\\u3005\\u3041-\\u30fa\\u30fc-\\u30ff\\u3400-\\u4dbf\\u4e00-\\u9fff" +
  "\\uac00-\\ud7a3\\u{20000}-\\u{323af}";
/** Letters that Unicode does not decompose, and the typographer's apostrophe and hyphen. */
const PLAIN: Record<string, string> = {
  ß: "ss",
  ẞ: "SS",
  æ: "ae",
  Æ: "AE",
  œ: "oe",
  Œ: "OE",
  ø: "o",
  Ø: "O",
  ł: "l",
  Ł: "L",
  đ: "d",
  Đ: "D",
  ı: "i",
  "’": "'",
  "‐": "-",
};

let unicodeWord: RegExp | undefined;
let unspacedStart: RegExp | undefined;
const cache = new Map<string, Token[]>();

/** The index terms of a text, in order. Stop words are among them. */
export function terms(text: string): string[] {
  return tokens(text).map((token) => token.term);
}

/** The index terms of a text with their spellings and positions. */
export function tokens(text: string): Token[] {
  const found: Token[] = [];
  scan(text, (term, position, spelling) => found.push({ term, spelling, position }));
  return found;
}

/** Visits what `tokens` returns without allocating it. Takes time linear in the text. */
export function scan(text: string, visit: (term: string, position: number, spelling: string) => void): void {
  let position = 0;
  for (const word of words(text)) {
    const pieces = cachedTokens(word);
    for (const piece of pieces) visit(piece.term, position + piece.position, piece.spelling);
    const last = pieces[pieces.length - 1];
    position += last.position + (isStopWord(last.term) ? 0 : 1);
  }
}

/** Whether a term is written in a script that is indexed by pairs of characters. */
export function isUnspaced(term: string): boolean {
  if (term.charCodeAt(0) < 0xe00) return false;
  unspacedStart ??= new RegExp(`^[${UNSPACED}]`, "u");
  return unspacedStart.test(term);
}

function words(text: string): string[] {
  if (!NON_ASCII.test(text)) return text.match(ASCII_WORD) ?? [];
  const folded = withoutAccents(text);
  if (!NON_ASCII.test(folded)) return folded.match(ASCII_WORD) ?? [];
  // Built on first use: Unicode properties take longer to compile than a whole search takes to run.
  if (!unicodeWord) {
    const letter = `[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]`;
    unicodeWord = new RegExp(`[${UNSPACED}]+|${ASCII_WORD.source.replaceAll("[A-Za-z0-9]", letter)}`, "gv");
  }
  return folded.match(unicodeWord) ?? [];
}

function withoutAccents(text: string): string {
  return (
    text
      // Normalizing sorts each run of combining marks in quadratic time, so it is given short stretches.
      .replace(/[^\0-\x7f]{1,256}/gu, (stretch) =>
        stretch
          .normalize("NFKD")
          .replace(/[\u0300-\u036f]|[\ufe00-\ufe0f]|\u00ad|\u20e3/g, "")
          .normalize("NFC"),
      )
      .replace(/[ßẞæÆœŒøØłŁđĐı’‐]/g, (letter) => PLAIN[letter])
  );
}

function cachedTokens(word: string): Token[] {
  if (word.length > LONGEST_TERM) return wordTokens(word);
  let found = cache.get(word);
  if (!found) {
    if (cache.size >= CACHED_WORDS) cache.clear();
    found = wordTokens(word);
    cache.set(word, found);
  }
  return found;
}

/** Never empty. */
function wordTokens(word: string): Token[] {
  if (/^[A-Z]?[a-z]+$/.test(word)) return [token(word, 0)];
  if (isUnspaced(word)) return characterPairs(word);
  const bare = withoutContraction(word);
  const parts = bare
    .replace(/([a-z0-9])(?=[A-Z][a-z])|([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z]{2})/g, "$& ")
    .replace(/([A-Za-z]{2}|^[vV])(?=\d+(?:[-._ ]|$))|\d(?=[A-Za-z]{2,}(?:[-._ ]|$))/g, "$& ")
    .split(/[-._' ]+/);
  if (parts.length === 1) return [token(bare.replace(/([A-Z]{2})s$/, "$1"), 0)];
  // Joined, "e-mail" meets "email" and "user_id" meets "userId"; between digits a separator carries meaning.
  const whole = bare.replace(/(?<!\d)[-._']|[-._'](?!\d)/g, "").replace(/^v(?=\d+\.\d)/i, "");
  return [token(whole, 0), ...parts.map(token)];
}

function withoutContraction(word: string): string {
  if (!word.includes("'")) return word;
  return /n't$/i.test(word) ? "not" : word.replace(/'(?:s|d|m|re|ve|ll)$/i, "");
}

/** The last character also stands alone, so that every character begins some term. */
function characterPairs(run: string): Token[] {
  return Array.from(run).map((character, position, all) => {
    const term = character + (all[position + 1] ?? "");
    return { term, spelling: term, position };
  });
}

function token(word: string, position: number): Token {
  let spelling = word.toLowerCase().replaceAll("ς", "σ");
  if (spelling.length > LONGEST_TERM) spelling = spelling.slice(0, LONGEST_TERM).replace(/[\ud800-\udbff]$/, "");
  return { term: stemOf(spelling), spelling, position };
}

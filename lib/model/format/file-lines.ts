import { withUnixLineEnds } from "../text/markdown.js";
import { isBlank, keyOf } from "./front-matter.js";

/** A key of front matter with its lines, or with no key a line that belongs to none. Lines keep their ends. */
interface Block {
  key: string | null;
  lines: string[];
}

const LINE = /[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g;
const FRONT_MATTER =
  /^(\s*---[ \t]*(?:ya?ml)?[ \t]*(?:\r\n?|\n))(|[\s\S]*?[\r\n])((?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$))/i;
const BLOCK_SCALAR = /:\s+[|>][-+\d]{0,2}\s*(#.*\s*)?$/;
/** A line's quoted and bare text, and then its comment. */
const COMMENTED = /^((?:"(?:[^"\\]|\\.)*"|[^"])*?\S|"(?:[^"\\]|\\.)*")(\s+#\s[^"']*)$/;

/** A memory's file, to be changed a key at a time. All that is not changed keeps its bytes. */
export class FileLines {
  readonly #end: string;
  readonly #opening: string;
  readonly #closing: string;
  readonly #mark: string;
  #margin = "";
  #blocks: Block[] = [];
  #rest: string;

  constructor(text: string) {
    this.#mark = text.startsWith("\ufeff") ? "\ufeff" : "";
    const plain = text.slice(this.#mark.length);
    const [whole = "", opening = "", block = "", closing = ""] = FRONT_MATTER.exec(plain) ?? [];
    this.#end = /\r\n?|\n/.exec(plain)?.[0] ?? "\n";
    this.#opening = opening;
    this.#closing = closing;
    this.#rest = plain.slice(whole.length);
    this.#split(block.match(LINE) ?? []);
  }

  #split(lines: readonly string[]): void {
    this.#margin = /^\s*/.exec(lines.find((line) => !isBlank(line)) ?? "")?.[0] ?? "";
    const { length } = this.#margin;
    let loose: string[] = [];
    for (const line of lines) {
      const key = keyOf(line.slice(0, length).trimStart() + line.slice(length));
      const last = this.#blocks.at(-1);
      const isValue = last && (!isBlank(line) || (BLOCK_SCALAR.test(last.lines[0]) && /^[ \t]+#/.test(line)));
      if (key !== null) this.#blocks.push({ key: null, lines: loose }, { key: key.toLowerCase(), lines: [line] });
      else if (isValue) last.lines.push(...loose, line);
      loose = key !== null || isValue ? [] : [...loose, line];
    }
    this.#blocks.push({ key: null, lines: loose });
  }

  /** In the file's order, with a repeated key each time. */
  keys(): string[] {
    return this.#blocks.flatMap(({ key }) => key ?? []);
  }

  /** A key's lines without their margin and ends; none if it is absent. */
  get(key: string): string[] {
    const lines = this.#blocks.find((block) => block.key === key)?.lines ?? [];
    return lines.map((line) => line.replace(this.#margin, "").trimEnd());
  }

  /** Puts lines in a key's place, or last. No lines remove the key. Its comments stay. */
  set(key: string, lines: readonly string[]): void {
    const kept = withComments(key, this.get(key), lines).map((line) => this.#margin + line + this.#end);
    const block = { key: lines.length ? key : null, lines: kept };
    const index = this.#blocks.findIndex((old) => old.key === key);
    this.#blocks = this.#blocks.filter((old) => old.key !== key);
    this.#blocks.splice(index < 0 ? this.#blocks.length : index, 0, block);
  }

  /** The comments that stand on lines of their own, between keys. */
  comments(): string[] {
    return this.#blocks.flatMap(({ key, lines }) =>
      key === null ? lines.map((line) => line.trim()).filter(Boolean) : [],
    );
  }

  addComment(comment: string): void {
    this.#blocks.push({ key: null, lines: [this.#margin + comment + this.#end] });
  }

  get body(): string {
    return withUnixLineEnds(this.#rest).trim();
  }

  set body(body: string) {
    const gap = this.#rest.slice(0, this.#rest.length - this.#rest.trimStart().length).replace(/[ \t]+$/, "");
    this.#rest = gap + `${body}\n`.replaceAll("\n", this.#end);
  }

  get text(): string {
    const end = this.#end;
    const block = this.#blocks.flatMap(({ lines }) => lines).join("");
    if (this.#opening) {
      const closing = this.#rest && !/[\r\n]$/.test(this.#closing) ? this.#closing + end : this.#closing;
      return this.#mark + this.#opening + block + closing + this.#rest;
    }
    // A body that starts with a rule would be read as front matter.
    const needsBlock = block !== "" || /^\s*(---|\+\+\+)/.test(this.#rest);
    return this.#mark + (needsBlock ? `---${end}${block}---${end}${end}` : "") + this.#rest;
  }
}

/** The new lines with the old ones' comments: each beside the line that it was on, or else above them. */
function withComments(key: string, old: readonly string[], lines: readonly string[]): string[] {
  // In a title and in a block of text, # is part of the value.
  if (key === "title" || BLOCK_SCALAR.test(old[0] ?? "")) return [...lines];
  const [above, result]: string[][] = [[], [...lines]];
  for (const [index, line] of old.entries()) {
    const [, value, comment] = COMMENTED.exec(line) ?? [];
    if (line.trimStart().startsWith("#")) above.push(line.trim());
    else if (comment && !lines.some((given) => given.endsWith(comment))) {
      const place = index === 0 ? 0 : lines.findIndex((given) => given.trim() === value.trim());
      if (result[place]) result[place] += comment;
      else above.push(comment.trim());
    }
  }
  return [...above, ...result];
}

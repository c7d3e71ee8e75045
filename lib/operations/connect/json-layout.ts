/**
 * Puts a member into JSON text and takes it out again, moving no other byte. jsonc-parser's own `modify`
 * reformats the neighbouring lines, which cannot be undone.
 *
 * Taking out the last member must tell a container that was made for it from one that the user had left empty.
 * The file itself records that, so that it holds in every clone: a container that was found empty gets a gap after
 * its new member, which is a blank line or, within one line, a space.
 */
import { createScanner, type Node } from "jsonc-parser";
import { lineEnding } from "./setting.js";

interface Token {
  text: string;
  start: number;
  end: number;
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, insert = ""): string {
  return text.slice(0, start) + insert + text.slice(end);
}

/** The punctuation and comments between two offsets. */
function tokensIn(text: string, from: number, to: number): Token[] {
  const scanner = createScanner(text.slice(from, to));
  const tokens: Token[] = [];
  while (scanner.getPosition() < to - from) {
    scanner.scan();
    const [start, end] = [from + scanner.getTokenOffset(), from + scanner.getPosition()];
    if (text.slice(start, end).trim()) tokens.push({ text: text.slice(start, end), start, end });
  }
  return tokens;
}

function isComma(token: Token): boolean {
  return token.text === ",";
}

function indentAt(text: string, offset: number): string {
  return text.slice(text.lastIndexOf("\n", offset) + 1, offset).match(/^[ \t]*/)?.[0] ?? "";
}

function indentUnit(text: string): string {
  return text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
}

/** The object or array that a property or an item is in. */
function containerOf(member: Node): Node | undefined {
  return member.parent?.type === "property" ? member.parent.parent : member.parent;
}

/** An empty container follows the style of the one around it. */
function spansLines(text: string, container: Node | undefined): boolean {
  if (!container || text.slice(container.offset, endOf(container)).includes("\n")) return true;
  return !container.children?.length && spansLines(text, containerOf(container));
}

function gap(text: string, container: Node, spread: boolean): string {
  return spread ? lineEnding(text).repeat(2) + indentAt(text, container.offset) : " ";
}

/** JSON as formatters write it, with a list of strings on one line. An empty `unit` puts all of it on one. */
function layOut(value: unknown, unit: string): string {
  const list = /\[\n\s*((?:"(?:[^"\\]|\\.)*",?\n\s*)+)\]/g;
  return JSON.stringify(value, null, unit).replace(list, (_, items) => `[${items.trimEnd().replace(/\n\s*/g, " ")}]`);
}

/** A document that holds `value`, followed by whatever blanks and comments the file had. */
export function startDocument(text: string | null, value: unknown): string {
  const eol = lineEnding(text ?? "");
  return layOut(value, "  ").replaceAll("\n", eol) + eol + (text === null ? "" : eol + text);
}

/** Appends a property to an object or, with no key, an item to an array. */
export function insertMember(text: string, container: Node, key: string | undefined, value: unknown): string {
  const last = container.children?.at(-1);
  const spread = spansLines(text, container);
  const unit = indentUnit(text);
  const ownLine = last && text.slice(container.offset, last.offset).includes("\n");
  const indent = ownLine ? indentAt(text, last.offset) : indentAt(text, container.offset) + unit;
  const name = key === undefined ? "" : `${JSON.stringify(key)}:${spread ? " " : ""}`;
  const member = spread
    ? `\n${name}${layOut(value, unit)}`.replaceAll("\n", lineEnding(text) + indent)
    : (last && /": /.test(text) ? " " : "") + name + JSON.stringify(value);
  if (!last) return splice(text, container.offset + 1, container.offset + 1, member + gap(text, container, spread));

  // Going past the comments leaves each beside the member that it is about.
  const trailing = tokensIn(text, endOf(last), endOf(container) - 1);
  const at = trailing.at(-1)?.end ?? endOf(last);
  if (trailing.some(isComma)) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ",");
}

/** Puts a value in the place of another, on one line if that one was. */
export function replaceValue(text: string, node: Node, value: unknown): string {
  const written = layOut(value, spansLines(text, node) ? indentUnit(text) : "");
  return splice(
    text,
    node.offset,
    endOf(node),
    written.replaceAll("\n", lineEnding(text) + indentAt(text, node.offset)),
  );
}

/** Takes out a property or an item, and the containers that existed only to hold it. Null when no file is left. */
export function removeMember(text: string, member: Node): string | null {
  const container = containerOf(member);
  if (!container) return removeDocument(text, member);
  const siblings = container.children ?? [];
  const index = siblings.indexOf(member);
  const from = index ? endOf(siblings[index - 1]) : container.offset + 1;
  const before = tokensIn(text, from, member.offset);
  const after = tokensIn(text, endOf(member), siblings[index + 1]?.offset ?? endOf(container) - 1);
  let [start, end] = [before.at(-1)?.end ?? from, endOf(member)];

  if (siblings.length === 1) {
    const mark = gap(text, container, text.slice(start, member.offset).includes("\n"));
    if (text.startsWith(mark, end)) end += mark.length;
    else if ([...before, ...after].every(isComma))
      return removeMember(text, container.parent?.type === "property" ? container.parent : container);
  }
  // Without its line break, a line comment would swallow what follows the member.
  if (before.at(-1)?.text.startsWith("//") && !/^,?\r?\n/.test(text.slice(end))) start = member.offset;

  const [next, previous] = [after.find(isComma), before.find(isComma)];
  if (next) return splice(splice(text, next.start, next.end), start, end);
  const rest = splice(text, start, end);
  return previous ? splice(rest, previous.start, previous.end) : rest;
}

function removeDocument(text: string, root: Node): string | null {
  const [head, tail] = [text.slice(0, root.offset), text.slice(endOf(root))];
  const mark = lineEnding(text).repeat(2);
  if (!head && tail.startsWith(mark)) return tail.slice(mark.length);
  return (head + tail).trim() ? `${head}{}${tail}` : null;
}

import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { type Entry, type Format, lineAt, type Presence, SettingsFault } from "./entry.js";
import { insertMember, removeMember, startDocument } from "./json-layout.js";

/** Undefined for a text of only blanks and comments. */
function parse(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors.length) return root;
  const reason = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
  throw new SettingsFault(lineAt(text, errors[0].offset), `not valid JSON (${reason.toLowerCase()})`);
}

function property(text: string, object: Node, key: string): Node | undefined {
  const [first, second] = object.children?.filter((child) => child.children?.[0].value === key) ?? [];
  if (second) throw new SettingsFault(lineAt(text, second.offset), `"${key}" is given twice`);
  return first;
}

/** The root and then the value at each key of the entry's path, as far as those exist. */
function descend(text: string, { path, command }: Entry): Node[] {
  const nodes: Node[] = [];
  for (let node = parse(text); node; ) {
    const depth = nodes.push(node) - 1;
    const wanted = command && depth === path.length ? "array" : "object";
    if (node.type !== wanted) {
      const name = depth ? `"${path.slice(0, depth).join(".")}"` : "the top level";
      throw new SettingsFault(lineAt(text, node.offset), `${name} must be an ${wanted}`);
    }
    node = depth < path.length ? property(text, node, path[depth])?.children?.[1] : undefined;
  }
  return nodes;
}

function runs(node: Node, command: RegExp): boolean {
  const [key, value] = node.children ?? [];
  if (node.type === "property" && key.value === "command") return command.test(wordsIn(node.parent ?? value));
  return node.children?.some((child) => runs(child, command)) ?? false;
}

/** A handler's command line, whether it is one string or a program and `args`. */
function wordsIn(handler: Node): string {
  const { command, args } = getNodeValue(handler);
  return [command, args]
    .flat()
    .filter((word) => typeof word === "string")
    .join(" ");
}

/** The values that register lerim in the entry's place. */
function registrations(text: string, entry: Entry): Node[] {
  const { path, command } = entry;
  const node = descend(text, entry).at(path.length);
  if (!node) return [];
  return command ? (node.children ?? []).filter((item) => runs(item, command)) : [node];
}

function isStandard(node: Node, entry: Entry): boolean {
  // The parser's objects have no prototype, and the clone's do.
  return isDeepStrictEqual(structuredClone(getNodeValue(node)), entry.value);
}

function presence(text: string, entry: Entry): Presence {
  const found = registrations(text, entry);
  return !found.length ? "absent" : found.some((node) => isStandard(node, entry)) ? "standard" : "customised";
}

function add(text: string | null, entry: Entry): string {
  const { path, command, value, companion } = entry;
  const nodes = descend(text ?? "", entry);
  const container = nodes.at(-1);
  const nested = path
    .slice(nodes.length)
    .reduceRight<unknown>((inner, key) => ({ [key]: inner }), command ? [value] : value);
  const added =
    text === null || !container
      ? startDocument(text, nested)
      : insertMember(text, container, path[nodes.length - 1], container.type === "array" ? value : nested);
  if (!companion || nodes.length > 1) return added;
  const [root] = descend(added, entry);
  return property(added, root, companion.key) ? added : insertMember(added, root, companion.key, companion.value);
}

function remove(text: string, entry: Entry): string | null {
  const node = registrations(text, entry).findLast((found) => isStandard(found, entry));
  if (!node) return text;
  const rest = removeMember(text, node.parent?.type === "property" ? node.parent : node);
  if (rest === null || !entry.companion) return rest;

  const [root, section] = descend(text, entry);
  const companion = property(text, root, entry.companion.key);
  // `add` appends, so a companion that precedes the section was there first.
  if (!companion || companion.offset < section.offset || descend(rest, entry).length > 1) return rest;
  const alone = removeMember(text, companion);
  return alone && remove(alone, entry);
}

/** JSON, with comments and trailing commas allowed. */
export const json: Format = { blank: "{}\n", presence, add, remove };

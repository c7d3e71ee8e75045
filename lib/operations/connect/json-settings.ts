import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { insertMember, removeMember, replaceValue, startDocument } from "./json-layout.js";
import { type Format, lineAt, type Presence, type Setting, SettingsFault } from "./setting.js";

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

/** The root and then the value at each key of the setting's path, as far as those exist. */
function descend(text: string, { path, item }: Setting): Node[] {
  const nodes: Node[] = [];
  for (let node = parse(text); node; ) {
    const depth = nodes.push(node) - 1;
    const wanted = item && depth === path.length ? "array" : "object";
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
  if (node.type === "property" && key.value === "tool") return command.test(`${value.value}`);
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

/** The values that register lerim in the setting's place. */
function registrations(text: string, setting: Setting): Node[] {
  const { path, item } = setting;
  const node = descend(text, setting).at(path.length);
  if (!node) return [];
  if (!item) return [node];
  return (node.children ?? []).filter((child) =>
    child.type === "string" ? item.test(child.value) : runs(child, item),
  );
}

function isStandard(node: Node, setting: Setting): boolean {
  // The parser's objects have no prototype, and the clone's do.
  return isDeepStrictEqual(structuredClone(getNodeValue(node)), setting.value);
}

function presence(text: string, setting: Setting): Presence {
  const found = registrations(text, setting);
  return !found.length ? "absent" : found.some((node) => isStandard(node, setting)) ? "standard" : "customised";
}

function add(text: string | null, setting: Setting): string {
  const { path, item, value, companion } = setting;
  const nodes = descend(text ?? "", setting);
  const container = nodes.at(-1);
  const nested = path
    .slice(nodes.length)
    .reduceRight<unknown>((inner, key) => ({ [key]: inner }), item ? [value] : value);
  const added =
    text === null || !container
      ? startDocument(text, nested)
      : insertMember(text, container, path[nodes.length - 1], container.type === "array" ? value : nested);
  if (!companion || nodes.length > 1) return added;
  const [root] = descend(added, setting);
  return property(added, root, companion.key) ? added : insertMember(added, root, companion.key, companion.value);
}

function remove(text: string, setting: Setting): string | null {
  const node = registrations(text, setting).findLast((found) => isStandard(found, setting));
  if (!node) return text;
  const rest = removeMember(text, node.parent?.type === "property" ? node.parent : node);
  if (rest === null || !setting.companion) return rest;

  const [root, section] = descend(text, setting);
  const companion = property(text, root, setting.companion.key);
  // `add` appends, so a companion that precedes the section was there first.
  if (!companion || companion.offset < section.offset || descend(rest, setting).length > 1) return rest;
  const alone = removeMember(text, companion);
  return alone && remove(alone, setting);
}

function replace(text: string, setting: Setting, value: Setting["value"]): string {
  const node = registrations(text, setting).findLast((found) => isStandard(found, setting));
  return node ? replaceValue(text, node, value) : text;
}

/** JSON, with comments and trailing commas allowed. */
export const json: Format = { blank: "{}\n", presence, add, remove, replace };

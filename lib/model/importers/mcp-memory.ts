import { Fault } from "../format/fault.js";
import { isJsonObject, MOST_BAD_LINES, readJsonLine, tooManyBadLines } from "../format/json-line.js";
import { KeyValues } from "../format/key-values.js";
import { byteLines, readText } from "../format/text.js";
import { oneLine } from "../text/plain-text.js";
import { orSkip, type Skipped, type SourceFile, type SourceMemory, skip, type Yield } from "./source.js";

interface Entity {
  line: number;
  types: Set<string>;
  observations: Set<string>;
  relations: Set<string>;
}

type Item = [line: number, read: () => KeyValues | null];

const SNIFFED_BYTES = 64 * 1024;

/** Keys are matched with their quotes bare, so that a body which quotes such a line does not count. */
export function isMcpMemory({ bytes }: SourceFile): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES));
  return /"(?:entityType|relationType|observations)"\s*:/i.test(start) && !/"body"\s*:/i.test(start);
}

/**
 * One memory an entity, holding its observations and the relations that start from it. An observation has no
 * identity of its own, so only its entity can show that it was changed or removed.
 */
export function readMcpMemory(file: SourceFile): Yield {
  const skipped: Skipped[] = [];
  const entities = new Map<string, Entity>();
  for (const [line, read] of orSkip(skipped, file.path, () => [itemsOf(file.bytes)])[0] ?? []) {
    orSkip(skipped, file.path, () => {
      const item = read();
      if (item) addItem(entities, item);
      return [];
    });
    if (skipped.length <= MOST_BAD_LINES) continue;
    skipped[MOST_BAD_LINES] = { path: file.path, line, reason: tooManyBadLines(line).message };
    break;
  }
  const memories = [...entities].map(([name, { line, types, observations, relations }]): SourceMemory => {
    const lists = [observations, relations].map((facts) => [...facts].map((fact) => `- ${fact}`).join("\n"));
    const body = lists.join("\n\n").trim() || [name, ...types].join(": ");
    return { path: file.path, key: name, line, draft: { title: name, body, tags: [...types] } };
  });
  return { memories, skipped };
}

/** The server's lines, or the one object with `entities` and `relations` that its `read_graph` tool returns. */
function itemsOf(bytes: Uint8Array): Iterable<Item> {
  const text = readText(bytes).trim();
  const graph = isJsonObject(text) ? KeyValues.of(JSON.parse(text), 1) : null;
  if (graph?.value("entities")) {
    const items = [graph.value("entities"), graph.value("relations") ?? []].flat();
    return items.map((item): Item => [1, () => KeyValues.of(Object(item), 1)]);
  }
  // JSON that is spread over many lines would otherwise be reported once for each.
  if (/^(?:\[|\{\s*\n)/.test(text)) skip('It must be one JSON object a line, or one object with "entities".');
  return lineItems(bytes);
}

function* lineItems(bytes: Uint8Array): Generator<Item> {
  for (const [index, line] of byteLines(bytes)) yield [index + 1, () => readJsonLine(line, index + 1)];
}

function addItem(entities: Map<string, Entity>, item: KeyValues): void {
  const line = item.line("type");
  const text = (key: string): string => oneLine(item.text(key) ?? item.missing(key));
  const entityNamed = (name: string): Entity => {
    const entity = entities.get(name) ?? { line, types: new Set(), observations: new Set(), relations: new Set() };
    entities.set(name, entity);
    return entity;
  };
  const type = item.hint("type")?.toLowerCase() ?? (item.value("from") === null ? "entity" : "relation");
  if (type === "relation") {
    const relation = `${text("from")} ${text("relationtype").replaceAll("_", " ")} ${text("to")}`;
    entityNamed(text("from")).relations.add(relation);
  } else if (type === "entity") {
    const [name, kind, observations] = [text("name"), item.text("entitytype"), item.list("observations")];
    const entity = entityNamed(name);
    if (kind) entity.types.add(oneLine(kind));
    for (const observation of observations) if (observation.trim()) entity.observations.add(observation.trim());
  } else throw new Fault(line, "The line is neither an entity nor a relation.");
}

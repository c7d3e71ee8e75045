import * as z from "zod";
import { typedList, typedTags } from "../../lib/model/record/tags.js";

/** A value in the type that its schema asks for, where a model has plainly meant that. Any other is left to be refused. */
function coerced(key: string, value: unknown, schema: z.core.JSONSchema.JSONSchema): unknown {
  if (schema.type === "array") {
    const items = [value].flat().filter((item) => item !== null);
    const split = key === "tags" ? typedTags : typedList;
    return items.flatMap((item) =>
      typeof item === "string" ? split(item) : typeof item === "number" ? `${item}` : item,
    );
  }
  if (schema.type === "string" && typeof value === "number") return `${value}`;
  if (typeof value !== "string") return value;
  const word = value.trim().toLowerCase();
  if (schema.type === "boolean" && /^(true|false)$/.test(word)) return word === "true";
  if ((schema.type === "number" || schema.type === "integer") && /^-?\d*\.?\d+$/.test(word)) return Number(word);
  return schema.enum?.includes(word) ? word : value;
}

/** A schema that is advertised as the strict object, and also takes the spellings that models slip into. */
export function lenientObject(shape: Record<string, z.ZodType>): z.ZodType<Record<string, unknown>> {
  const strict = z.strictObject(shape);
  const { properties = {}, required = [] } = z.toJSONSchema(strict, { io: "input" });
  return z.preprocess((args) => {
    if (typeof args !== "object" || args === null || Array.isArray(args)) return args;
    const entries = Object.entries(args).flatMap(([key, value]) => {
      if (value === null || (value === "" && !required.includes(key))) return [];
      const schema = Object.hasOwn(properties, key) && properties[key];
      return [[key, typeof schema === "object" ? coerced(key, value, schema) : value]];
    });
    return Object.fromEntries(entries);
  }, strict);
}

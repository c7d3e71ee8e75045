import { dirname } from "node:path";
import { type Hint, hintText, inProse, type Suggestion } from "../../lib/model/hint.js";
import type { Store } from "../../lib/store.js";
import { inStore, type StoreChoice } from "../output/hints.js";
import { camelCase } from "../parse/command.js";
import { TOOLS, type Tool } from "./tools.js";

const GLOBAL_SCOPE = 'scope "global"';

function isPlaceholder(value: string | true): boolean {
  return value !== true && value.startsWith("<");
}

/** A flag as the tools' argument of that name. */
function asArgument(name: string, value: string | true): string {
  if (name === "global") return GLOBAL_SCOPE;
  const key = camelCase(name);
  if (!Object.values(TOOLS).some(({ input }) => key in input))
    return inProse({ command: null, args: [], flags: { [name]: value } });
  return value === true ? `"${key}"` : `"${key}" ${value}`;
}

/** The tool, with the suggested arguments that it takes. A required one is named only when its value is known. */
function asCall(name: string, { input, positionals = [] }: Tool, { args, flags }: Suggestion): string {
  const given = [
    ...args.map((value, i) => [positionals[i], value] as const),
    ...Object.entries(flags).map(([flag, value]) => [camelCase(flag), value] as const),
  ];
  const shown = given.flatMap(([key, value]) => {
    if (key === "global" && "scope" in input) return GLOBAL_SCOPE;
    if (!(key in input)) return [];
    if (!isPlaceholder(value)) return `${key} ${JSON.stringify(value)}`;
    return input[key].safeParse(undefined).success ? key : [];
  });
  return shown.length ? `${name} (${shown.join(", ")})` : name;
}

/** The agent's shell may be anywhere, so a command names its store: that of the memory in it, or else the call's. */
async function storeFor({ args: [id] }: Suggestion, store: Store | null): Promise<StoreChoice> {
  if (!store) return {};
  const memory = id && !isPlaceholder(id) ? await store.show(id).catch(() => null) : null;
  return (memory ?? store).scope === "global" ? { global: true } : { project: dirname(store.path) };
}

async function spell(suggestion: Suggestion, store: Store | null): Promise<string> {
  const { command, flags } = suggestion;
  if (command === null)
    return Object.entries(flags)
      .map(([name, value]) => asArgument(name, value))
      .join(", ");
  const tool = Object.entries(TOOLS).find(([, { standsFor }]) => standsFor.includes(command));
  return tool ? asCall(...tool, suggestion) : inProse(inStore(suggestion, await storeFor(suggestion, store)));
}

/** A hint in the names of the tools and their arguments. A command that no tool stands for stays a shell command. */
export async function toolHint(advice: Hint, store: Store | null): Promise<string> {
  const parts = [advice].flat().map((part) => (typeof part === "string" ? part : spell(part, store)));
  return hintText(await Promise.all(parts));
}

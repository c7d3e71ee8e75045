import { servingFolder } from "../../lib/operations/hooks/serving-folder.js";
import type { Store } from "../../lib/store.js";
import type { Fields } from "./fields.js";
import { type HookArguments, translate } from "./translate.js";

/** The object that answers an agent's hook, if there is anything to say. `storeAt` gives the stores of a folder. */
export async function answer(
  input: Fields,
  args: HookArguments,
  storeAt: (folder: string | undefined, explain?: boolean) => Promise<Store>,
): Promise<object | undefined> {
  const call = translate(input, args, process.env);
  if (!call) return undefined;
  const store = await storeAt(servingFolder(call.started, call.cwd), call.happening.explain);
  const context = await store.context(call.happening);
  return context ? call.reply(context) : undefined;
}

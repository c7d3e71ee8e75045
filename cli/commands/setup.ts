import { autoSyncLines } from "../output/auto-sync-text.js";
import { type Command, command } from "../parse/command.js";

const autoSync = command({
  usage: "auto-sync [action]",
  summary: "Pull when a conversation starts and push when it ends, on this machine",
  positionals: { action: { describe: "on or off; pull and push are what the hooks run; default: say how it stands" } },
  examples: ["lerim auto-sync on", "lerim auto-sync off"],
  run: (store, { action }) => store.autoSync(action),
  render: ({ on, failures }) => [`Automatic sync is ${on ? "on" : "off"} on this machine.`, ...autoSyncLines(failures)],
  failed: ({ failures }, { action }) => failures.some(({ direction }) => direction === action),
});

export const commands: Command[] = [autoSync];

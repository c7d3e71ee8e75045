import { createInterface } from "node:readline/promises";
import { usageError } from "../../lib/model/error.js";
import { flag, hint } from "../../lib/model/hint.js";
import type { SetupChoices, SetupPlan } from "../../lib/operations/setup/plan.js";
import { autoSyncLines } from "../output/auto-sync-text.js";
import { autoSyncTerms, doneLines, planLines } from "../output/setup-text.js";
import { isTerminal, note, print } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";

async function ask(plan: SetupPlan): Promise<SetupChoices | null> {
  const offersSync = plan.team.url !== null && !plan.autoSync;
  if (offersSync) print(`Answer "a" for automatic sync too: ${autoSyncTerms(plan)}.`);
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-C and Ctrl-D close the terminal without an answer.
  const answer = await new Promise<string>((resolve) => {
    terminal.on("close", () => resolve("n"));
    terminal.question(`Go ahead? [Y/${offersSync ? "a/" : ""}n] `).then(resolve, () => resolve("n"));
  });
  terminal.close();
  if (offersSync && /^\s*a\s*$/i.test(answer)) return { autoSync: true };
  return /^\s*(y|yes)?\s*$/i.test(answer) ? {} : null;
}

const setup = command({
  usage: "setup",
  summary: "Join the team's memory, import the repository's rules and decisions, and connect your agents",
  options: {
    yes: { type: "boolean", describe: "Go ahead without asking" },
    "dry-run": { type: "boolean", describe: "Show the plan, and write nothing" },
    "auto-sync": { type: "boolean", describe: "Also pull and push by itself on this machine" },
    share: { type: "boolean", describe: "Put agents' private memory in the project's store" },
  },
  examples: ["lerim setup", "lerim setup --yes --auto-sync"],
  run: (store, { yes, dryRun, autoSync, share, json }) =>
    store.setup({
      dryRun,
      autoSync,
      share,
      confirm: async (plan) => {
        if (!json) print(planLines(plan));
        else if (!yes) note(planLines(plan).join("\n"));
        if (yes) return {};
        if (!json && isTerminal(0) && isTerminal(1)) return ask(plan);
        throw usageError("Nothing was changed: there is no terminal to ask on.", hint`Add ${flag("yes")} to go ahead.`);
      },
    }),
  render: (result, args) =>
    result.status === "done"
      ? doneLines(result, args)
      : [...(result.status === "dry-run" ? planLines(result.plan) : []), "Nothing was changed."],
  failed: ({ problems }) => problems.length > 0,
});

const autoSync = command({
  usage: "auto-sync [action]",
  summary: "Pull when a conversation starts and push when it ends, on this machine",
  positionals: { action: { describe: "on or off; pull and push are what the hooks run; default: say how it stands" } },
  examples: ["lerim auto-sync on", "lerim auto-sync off"],
  run: (store, { action }) => store.autoSync(action),
  render: ({ on, failures }) => [`Automatic sync is ${on ? "on" : "off"} on this machine.`, ...autoSyncLines(failures)],
  failed: ({ failures }, { action }) => failures.some(({ direction }) => direction === action),
});

export const commands: Command[] = [setup, autoSync];

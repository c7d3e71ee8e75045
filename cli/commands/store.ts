import yargs from "yargs";
import { hint, suggest } from "../../lib/model/hint.js";
import { shortId } from "../../lib/model/record/names.js";
import { counted } from "../../lib/model/text/plain-text.js";
import type { Status } from "../../lib/operations/stores/status.js";
import { autoSyncLines } from "../output/auto-sync-text.js";
import { pulledLines } from "../output/exchange-text.js";
import { shellHint } from "../output/hints.js";
import { abridged, fields, table } from "../output/render.js";
import { note } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";

const init = command({
  usage: "init",
  summary: "Create the store now, in the layout you choose or from a remote",
  options: {
    tracked: { type: "boolean", describe: "Keep memory in the project's own commits; converts an existing store" },
    from: { type: "string", describe: "Take this remote and merge its memory" },
    restore: { type: "boolean", describe: "Bring back a store that was deleted or set aside" },
    "drop-copy": { type: "boolean", describe: "Erase the copy of a store that was deleted or set aside" },
  },
  examples: ["lerim init --tracked", "lerim init --from git@example.com:team/memory.git"],
  run: (store, args) => store.init({ ...args, dropCopy: args["drop-copy"] }),
  render: ({ status, scope, layout, path, shared, ignored = [], pulled }, args) => [
    status === "dropped"
      ? `Erased the copy of the earlier store at ${path}`
      : `${{ created: "Created", converted: "Converted", exists: "Found", restored: "Restored" }[status]} the ${scope} store (${layout} layout) at ${path}`,
    ...ignored.map(({ file, line, tool }) => `Added ${line} to ${file}, so that ${tool} leaves it alone`),
    ...(shared?.length
      ? [
          "Whoever can read the project can read these once you commit them (git add .lerim):",
          ...shared.map((file) => `  ${file}`),
        ]
      : []),
    ...(pulled ? pulledLines(pulled, args) : []),
  ],
});

/** How far the branch is ahead of or behind the remote, as last fetched. */
function standing({ layout, hasRemote, upstream, ahead, behind }: Status): string {
  if (!upstream) return layout === "tracked" || hasRemote ? "not pushed yet" : "no remote";
  if (ahead === null) return `not pushed to ${upstream} yet`;
  return ahead || behind ? `${ahead} ahead, ${behind} behind ${upstream}` : `level with ${upstream}, as last fetched`;
}

const status = command({
  usage: "status",
  summary: "Show what the store holds and what needs attention",
  examples: ["lerim status", "lerim status --global"],
  run: (store) => store.status(),
  render: (state, args) => {
    if (!state.exists)
      return [
        `No ${state.scope} store yet. The first write creates ${state.path}.`,
        state.scope === "global"
          ? "To bring it from another machine: lerim init --global --from <url>"
          : shellHint(hint`If the project shares its memory already, ${suggest("pull")} brings it.`, args),
      ];
    const { uncommitted } = state;
    return [
      ...fields({
        store: `${state.path} (${state.scope}, ${state.layout === "both" ? "both layouts" : `${state.layout} layout`})`,
        memories: `${state.live} live, ${state.closed} closed, ${counted(state.habits, "habit")}`,
        branch: state.branch && `${state.branch}: ${standing(state)}`,
        proposal:
          state.proposal &&
          shellHint(hint`open; pushes go to it until it is merged, or ${suggest("propose", [], { done: true })}`, args),
        "auto-sync": state.autoSync.on ? "on" : null,
        queued: state.queued,
        contested: state.contested.length ? state.contested.map(shortId).join(" ") : 0,
        "in doubt": state.inDoubt
          ? shellHint(hint`${counted(state.inDoubt, "pair")}; see ${suggest("review")}`, args)
          : null,
        uncommitted: uncommitted.length,
      }),
      ...abridged(uncommitted.map(({ change, path }) => `${change.padEnd(7)}  ${path}`)).map((line) => `  ${line}`),
      ...abridged(state.unwritable.map((path) => `unwritable  ${path}: you have no permission to write there`)),
      ...autoSyncLines(state.autoSync.failures),
      ...state.collided.map((path) => `collided  ${path} holds your side; merge it by hand, then delete it`),
      ...(state.layout === "both"
        ? [
            shellHint(
              hint`The project tracks this store too, so writes are refused. Run ${suggest("init", [], { tracked: true })}.`,
              args,
            ),
          ]
        : []),
      ...state.unreadable.map(({ path, line, message }) => `unreadable  ${path}:${line}: ${message}`),
    ];
  },
});

const projectList = command({
  usage: "project list",
  summary: "List the projects named on this machine",
  examples: ["lerim project list"],
  run: (store) => store.projects(),
  render: (projects) => {
    if (!projects.length) note("No projects are named. Run `lerim project add` in one.");
    return table(projects.map(({ name, path, exists }) => [name, path, exists ? "" : "(missing)"]));
  },
});

const projectAdd = command({
  usage: "project add [path]",
  summary: "Name a project, so that --project finds it from anywhere",
  positionals: { path: { describe: "Its folder; default: the current project" } },
  options: { name: { type: "string", describe: "Default: the folder's name" } },
  examples: ["lerim project add ~/code/shop --name shop"],
  run: (store, args) => store.addProject(args),
  render: ({ name, path }) => `Added project: ${name} -> ${path}`,
});

const projectRemove = command({
  usage: "project remove <name>",
  summary: "Drop a project's name; its memories stay",
  positionals: { name: { describe: "A name from `project list`" } },
  examples: ["lerim project remove shop"],
  run: (store, { name }) => store.removeProject(name),
  render: ({ name }) => `Removed project: ${name}`,
});

/** yargs picks bash or zsh by `SHELL`, and hands its script to a parse callback instead of printing it. */
function completionScript(): Promise<string> {
  const parser = yargs().scriptName("lerim").detectLocale(false);
  parser.command("script", "", {}, () => void parser.showCompletionScript());
  return new Promise((resolve) => parser.parse(["script"], {}, (_error, _argv, output) => resolve(output)));
}

const completion = command({
  usage: "completion",
  summary: "Print the completion script for bash or zsh",
  examples: ["lerim completion >> ~/.bashrc"],
  run: async () => ({ script: await completionScript() }),
  render: ({ script }) => script,
});

export const commands: Command[] = [init, status, projectList, projectAdd, projectRemove, completion];

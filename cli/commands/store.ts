import yargs from "yargs";
import { counted } from "../../lib/model/plain-text.js";
import { shortId } from "../../lib/model/records.js";
import { type Command, command } from "../command.js";
import { fields, table } from "../render.js";
import { note } from "../terminal.js";

const FILES_NAMED = 20;

const init = command({
  usage: "init",
  summary: "Create the store now, instead of at its first write",
  examples: ["lerim init"],
  run: (store) => store.init(),
  render: ({ status, scope, layout, path }) =>
    `${status === "created" ? "Created" : "Found"} the ${scope} store (${layout} layout) at ${path}`,
});

const status = command({
  usage: "status",
  summary: "Show what the store holds and what needs attention",
  examples: ["lerim status", "lerim status --global"],
  run: (store) => store.status(),
  render: (state) => {
    if (!state.exists) return `No ${state.scope} store yet. The first write creates ${state.path}.`;
    const { uncommitted } = state;
    return [
      ...fields({
        store: `${state.path} (${state.scope}, ${state.layout} layout)`,
        memories: `${state.live} live, ${state.closed} closed, ${counted(state.habits, "habit")}`,
        branch:
          state.branch &&
          state.branch +
            (state.upstream
              ? `: ${state.ahead ?? "all"} ahead, ${state.behind ?? 0} behind ${state.upstream}`
              : ", no remote"),
        queued: state.queued,
        contested: state.contested.length ? state.contested.map(shortId).join(" ") : 0,
        uncommitted: uncommitted.length,
      }),
      ...uncommitted.slice(0, FILES_NAMED).map(({ change, path }) => `  ${change.padEnd(7)}  ${path}`),
      ...(uncommitted.length > FILES_NAMED ? [`  and ${uncommitted.length - FILES_NAMED} more`] : []),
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

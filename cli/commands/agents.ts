import { DEFAULT_BRIEF_BYTES } from "../../lib/model/defaults.js";
import { shortId } from "../../lib/model/record/names.js";
import { counted } from "../../lib/model/text/plain-text.js";
import type { PageName } from "../../lib/operations/briefs/page.js";
import type { Shown } from "../../lib/operations/briefs/page-status.js";
import { habitTable } from "../output/habit-text.js";
import { abridged, cardLines, fields, orNothing } from "../output/render.js";
import { paint } from "../output/terminal.js";
import { type Command, command } from "../parse/command.js";

const BUDGET = {
  budget: { type: "number", default: DEFAULT_BRIEF_BYTES, describe: "The most bytes that the brief's items may take" },
} as const;

function preface(page: Shown): string[] {
  const untrue = page.no_longer_true.map(shortId).join(", ");
  return [
    `Live status: ${page.availability}. Generated ${page.generated_at ?? "at an unknown time"} (${page.age ?? "no manifest"}); ${counted(page.records_changed_since_generation, "record")} changed since.`,
    ...(untrue ? [`No longer true: ${untrue}.`] : []),
    ...(page.availability === "available" ? [] : [page.suggested_action]),
  ];
}

/** The four commands that every page has. */
function pageCommands(name: PageName, subject: string): Command[] {
  return [
    command({
      usage: `${name} show`,
      summary: `Print ${subject} as last generated, and how fresh it is`,
      examples: [`lerim ${name} show`],
      run: (store) => store.showPage(name),
      render: (page) => [...preface(page), "", page.text.trimEnd()],
    }),
    command({
      usage: `${name} status`,
      summary: `Say how fresh ${subject} is`,
      examples: [`lerim ${name} status --json`],
      run: (store) => store.pageStatus(name),
      render: (status) =>
        fields(Object.fromEntries(Object.entries(status).map(([key, value]) => [key.replaceAll("_", " "), value]))),
    }),
    command({
      usage: `${name} path`,
      summary: `Print where ${subject} is kept`,
      examples: [`lerim ${name} path`],
      run: (store) => store.pagePath(name),
      render: ({ current_file }) => current_file,
    }),
    command({
      usage: `${name} refresh`,
      summary: `Generate ${subject}, unless it is fresh`,
      options: {
        force: { type: "boolean", describe: "Even if it is fresh" },
        ...(name === "context-brief" ? BUDGET : ({} as typeof BUDGET)),
      },
      examples: [`lerim ${name} refresh --force`],
      run: (store, args) => store.refreshPage(name, args),
      render: ({ status, current_file, records_included }) =>
        status === "skipped"
          ? `Skipped: no record changed, and ${current_file} is fresh.`
          : `Generated ${current_file} with ${counted(records_included, "record")}.`,
    }),
  ];
}

const sitting = command({
  usage: "sitting",
  summary: "Open a stretch of work: cards, brief, recent changes and what is due",
  options: BUDGET,
  examples: ["lerim sitting"],
  run: (store, args) => store.sitting(args),
  render: ({ cards, brief, recent, due }) => {
    const parts = {
      Cards: cardLines(cards).join("\n"),
      Brief: brief,
      "The last two hours": recent,
      Due: abridged(habitTable(due)).join("\n"),
    };
    return orNothing(
      Object.entries(parts)
        .flatMap(([title, text]) => (text ? ["", paint("bold", `# ${title}`), "", text] : []))
        .slice(1),
      "Nothing yet.",
    );
  },
});

const hook = command({
  usage: "hook [event]",
  summary: "Answer an agent's hook: its JSON on stdin, context on stdout",
  positionals: {
    event: { describe: "session-start, session-end, prompt, tool or compact; default: the input's hook_event_name" },
  },
  options: {
    agent: { type: "string", describe: "cursor or gemini, where the input does not show it" },
    explain: { type: "boolean", describe: "Say on stderr why each memory came" },
  },
  examples: [`echo '{"prompt": "Which port does the API use?"}' | lerim hook prompt`],
  run: async (_store, args) => (await import("../hook/run.js")).runHook(args),
  render: () => [],
});

const mcp = command({
  usage: "mcp",
  summary: "Serve memory to an agent over MCP, on stdio",
  examples: ["lerim mcp"],
  run: async (_store, args) => (await import("../mcp/server.js")).serve(args),
  render: () => [],
});

export const commands: Command[] = [
  sitting,
  ...pageCommands("working-memory", "the last two hours' page"),
  ...pageCommands("context-brief", "the brief"),
  hook,
  mcp,
];

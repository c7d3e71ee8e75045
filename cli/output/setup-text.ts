import { type Hint, hint, suggest } from "../../lib/model/hint.js";
import { counted, oneLine } from "../../lib/model/text/plain-text.js";
import type { Imported } from "../../lib/operations/intake/import.js";
import type { SetupPlan } from "../../lib/operations/setup/plan.js";
import type { SetUp } from "../../lib/operations/setup/setup.js";
import { type StoreChoice, shellCommand, shellHint } from "./hints.js";
import { abridged, gist, id, table } from "./render.js";
import { paint } from "./terminal.js";

const NAMED = 4;

function some(paths: readonly string[]): string {
  const named = paths.slice(0, NAMED).map((path) => oneLine(path));
  return named.join(", ") + (paths.length > NAMED ? ` and ${paths.length - NAMED} more` : "");
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function teamRow({ team: { state, url }, path }: SetupPlan): string[] {
  const alone = `${path}, on this machine until you push`;
  return {
    waiting: ["join", `the team's memory at ${url}`],
    joined: ["store", `${path}, shared through ${url}`],
    tracked: ["store", `${path}, in the project's commits`],
    none: ["store", alone],
    "no-remote": ["store", alone],
    unknown: ["store", `${alone} (${url} did not answer, so a team's store there was not looked for)`],
    unreachable: ["wait", `for the team's memory at ${url}, which did not answer; until then nothing is imported`],
  }[state];
}

/** What automatic sync would do, in the words that the user agrees to. */
export function autoSyncTerms({ team }: SetupPlan): string {
  return `pull when a conversation starts, and push memory to ${team.url} when it ends; whoever can read that can read it`;
}

export function planLines(plan: SetupPlan): string[] {
  const { sources, share, agents } = plan;
  const imports: [string, string[]][] = [
    ["rules", sources.rules],
    ["decisions", sources.decisions],
    ["other tools' memory", sources.memory],
    [`private notes, into ${share ? "the project's store" : "your personal store alone"}`, sources.private],
  ];
  const rows = [
    teamRow(plan),
    ...imports.flatMap(([what, paths]) =>
      paths.length && plan.team.state !== "unreachable" ? [["import", `${what}: ${some(paths)}`]] : [],
    ),
    ...plan.ignoreLines.map(({ file, line, tool }) => ["add", `${line} to ${file}, so that ${tool} leaves it alone`]),
    ...agents.map(({ title, files, problem }) =>
      files.length
        ? ["connect", `${title}: ${files.join(", ")}`]
        : ["skip", `${title}: ${problem ?? "connected already"}`],
    ),
    ...(plan.autoSync ? [["sync", autoSyncTerms(plan)]] : []),
  ];
  return [
    paint("bold", "Plan"),
    ...indented(table(rows)),
    "Your rules files stay as they are, and setup pushes nothing.",
  ];
}

function importLines(imported: Imported | null, from: string): string[] {
  if (!imported) return [];
  const { memories, duplicates, closed, skipped } = imported;
  const details = [duplicates && `${duplicates} known already`, closed && `${closed} closed at the source`].filter(
    Boolean,
  );
  return [
    `Imported ${counted(memories.length, "memory", "memories")} from ${from}${details.length ? ` (${details.join(", ")})` : ""}.`,
    ...indented(
      abridged(skipped.map(({ path, line, reason }) => `skipped ${path}${line ? `:${line}` : ""}: ${reason}`)),
    ),
  ];
}

function sharingStep({ plan: { team, autoSync }, imported }: SetUp): Hint[] {
  if (autoSync) return [];
  if (team.state === "tracked") return imported?.memories.length ? ["Commit .lerim to share it with your team."] : [];
  if (team.state === "none" || team.state === "unknown")
    return [hint`To share it with your team: ${suggest("remote", [], { origin: true })}, then ${suggest("push")}.`];
  if (team.state === "waiting")
    return [hint`To pull and push by itself on this machine: ${suggest("auto-sync", ["on"])}`];
  return [];
}

export function doneLines(result: SetUp, choice: StoreChoice): string[] {
  const { plan, pulled, connections, problems, recall } = result;
  const next: Hint[] = [
    ...(plan.agents.length ? [] : [hint`No agent was found. To connect one: ${suggest("connect", ["<agent>"])}`]),
    ...connections.flatMap(({ steps }) => steps),
    hint`Save a lesson, or ask your agent to: ${suggest("remember", ["<claim>"])}`,
    ...sharingStep(result),
  ];
  return [
    "",
    ...(pulled ? [`Pulled the team's memory from ${pulled.url}.`] : []),
    ...importLines(result.imported, "the project's files"),
    ...importLines(result.importedPrivate, "private notes"),
    ...connections.map(({ title }) => `Connected ${title}.`),
    ...problems.map((problem) => `${paint("red", "failed")}  ${problem}`),
    ...(recall
      ? ["", paint("bold", `$ ${shellCommand(recall.command, choice)}`), `${id(recall.memory)}  ${gist(recall.memory)}`]
      : []),
    "",
    paint("bold", "Next"),
    ...indented(next.map((step) => shellHint(step, choice))),
  ];
}

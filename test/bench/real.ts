import fs from "node:fs";
import { availableParallelism } from "node:os";
import { quickTmpdir } from "../support/quick-tmpdir.js";
import { Sandbox } from "../support/sandbox.js";
import { RealProject, remember } from "./real-project.js";
import {
  mean,
  memoriesShown,
  onTopic,
  pooled,
  type Ratio,
  type Repository,
  recall,
  reciprocalRank,
  repositories,
  silence,
} from "./real-rules.js";
import { printTable } from "./timing.js";

const percent = (value: number) => `${(100 * value).toFixed(1)}%`;
const fixed = (digits: number) => (value: number) => value.toFixed(digits);

/** Each row's figures (name, format, the prototype's value), and how to measure them in one repository. */
const ROWS = {
  task: {
    figures: [
      ["Task recall", percent, "75%"],
      ["Memories shown a task", fixed(1), "5.2"],
    ],
    measure: (run: Run) => tasks(run, true),
  },
  "no-cues": {
    figures: [
      ["Task recall, no cues", percent, "53%"],
      ["Memories shown a task, no cues", fixed(1), "2.3"],
    ],
    measure: (run: Run) => tasks(run, false),
  },
  request: {
    figures: [
      ["Request recall", percent, "77%"],
      ["Shown that is relevant or acceptable", percent, "83%"],
    ],
    async measure(run: Run) {
      const trials = await run.ask("natural", "converse");
      return [recall(trials), onTopic(trials)];
    },
  },
  search: {
    figures: [["Search MRR@10", fixed(3), "0.83"]],
    measure: async (run: Run) => [reciprocalRank(await run.ask("natural", "search"))],
  },
  silence: {
    figures: [["Silence on chat with no relevant claim", percent, "-"]],
    measure: async (run: Run) => [silence(await run.ask("chat", "converse"))],
  },
  changes: {
    figures: [
      ["Changes noticed", percent, "84%"],
      ["Pairs with a text refused, counted as missed", percent, "-"],
    ],
    measure: changes,
  },
  alarms: {
    figures: [
      ["False alarms", percent, "1.6%"],
      ["Writes that closed a true claim", percent, "0%"],
      ["Claims refused, left out of those two", percent, "-"],
    ],
    measure: alarms,
  },
};

/** One repository's projects, made when a row first needs them. */
class Run {
  private folders: string[] = [];
  private projects = new Map<boolean, RealProject>();

  constructor(readonly repository: Repository) {}

  sandbox() {
    const { top, project } = Sandbox.create({}, quickTmpdir());
    this.folders.push(top);
    return project;
  }

  async ask(kind: string, how: "converse" | "search", hasCues = true) {
    const trials = [];
    for (const prompt of this.repository.prompts.filter((prompt) => prompt.kind === kind)) {
      if (!this.projects.has(hasCues))
        this.projects.set(hasCues, await RealProject.create(this.sandbox(), this.repository, { hasCues }));
      trials.push(await this.projects.get(hasCues)[how](prompt));
    }
    return trials;
  }

  remove() {
    for (const folder of this.folders) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function tasks(run: Run, hasCues: boolean) {
  const trials = await run.ask("commit", "converse", hasCues);
  return [recall(trials), memoriesShown(trials)];
}

async function changes(run: Run) {
  const empty = run.sandbox();
  await empty.out("init");
  // One rule is often edited several times, so each pair gets a copy of the empty store.
  const project = empty.in("../pair");
  const outcomes = [];
  for (const pair of run.repository.changes) {
    project.remove(".");
    fs.cpSync(empty.cwd, project.cwd, { recursive: true });
    outcomes.push((await remember(project, pair.old)) && (await remember(project, pair.new)));
  }
  return [
    mean(outcomes, (added) => added !== null && added.closed.length + added.mayReplace.length > 0),
    mean(outcomes, (added) => added === null),
  ];
}

async function alarms(run: Run) {
  const project = run.sandbox();
  const outcomes = [];
  for (const { body } of run.repository.claims) outcomes.push(await remember(project, body));
  const writes = outcomes.filter(Boolean);
  return [
    mean(writes, ({ mayReplace }) => mayReplace.length > 0),
    mean(writes, ({ closed }) => closed.length > 0),
    mean(outcomes, (added) => added === null),
  ];
}

function pick(what: string, known: string[], list?: string): string[] {
  const names = list?.split(",") ?? known;
  if (names.some((name) => !known.includes(name))) throw new Error(`The ${what} are ${known.join(", ")}.`);
  return names;
}

/**
 * Measures lerim on real repositories' rules. `--only` picks rows, `--repos` picks repositories, and `--each` prints
 * each repository's figures too.
 */
export async function real({ only, repos, each }: { only?: string; repos?: string; each?: boolean }) {
  const rows = pick("rows", Object.keys(ROWS), only).map((name) => ROWS[name]);
  const all = repositories();
  const names = pick(
    "repositories",
    all.map(({ name }) => name),
    repos,
  );
  // The largest go first, so that the cores finish together.
  const waiting = all.filter(({ name }) => names.includes(name)).sort((a, b) => b.claims.length - a.claims.length);
  const measured = new Map<string, Ratio[]>();
  const work = async () => {
    for (let repository = waiting.shift(); repository; repository = waiting.shift()) {
      const run = new Run(repository);
      const ratios = [];
      try {
        for (const { measure } of rows) ratios.push(...(await measure(run)));
      } finally {
        run.remove();
      }
      measured.set(repository.name, ratios);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));

  const print = (title: string, from: string[]) => {
    const lines = rows
      .flatMap(({ figures }) => figures)
      .map(([label, format, prototype], i) => {
        const { sum, count } = pooled(from.map((name) => measured.get(name)[i]));
        return [label, count ? format(sum / count) : "-", prototype, `${count}`];
      });
    printTable([title, "lerim", "Prototype", "Out of"], lines);
  };
  if (each) for (const name of names) print(name, [name]);
  print("Real rules", names);
}

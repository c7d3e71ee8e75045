import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openStore } from "../../dist/lib/index.js";

const DATA = fileURLToPath(new URL("../../../shared/data", import.meta.url));

export interface RankingFigure {
  name: string;
  metric: string;
  value: number;
  questions: number;
}

/** The memories of one store, in import order, and what to ask of it. */
interface Trial {
  memories: { body: string; title?: string; tags?: string[]; created?: string }[];
  questions: { text: string; isAnswer: (body: string) => boolean }[];
}

/** Runs each protocol through the built library. Returns no figures if the data folder is absent. */
export async function measureRanking(): Promise<RankingFigure[]> {
  if (!existsSync(DATA)) return [];
  return [
    await measure("Software notes", "MRR@10", 10, [notesTrial()]),
    await measure("LoCoMo", "hit@1", 1, locomoTrials()),
    await measure("Facts, nothing closed", "top-1", 1, factsTrials()),
  ];
}

/** The mean reciprocal rank within `limit` hits, which for a limit of 1 is the share of right first hits. */
async function measure(name: string, metric: string, limit: number, trials: Trial[]): Promise<RankingFigure> {
  const ranks: number[] = [];
  for (const trial of trials) ranks.push(...(await reciprocalRanks(trial, limit)));
  return { name, metric, value: ranks.reduce((sum, rank) => sum + rank, 0) / ranks.length, questions: ranks.length };
}

async function reciprocalRanks({ memories, questions }: Trial, limit: number): Promise<number[]> {
  const home = mkdtempSync(join(tmpdir(), "lerim-ranking-"));
  try {
    const cwd = join(home, "project");
    const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
    const file = join(home, "memories.jsonl");
    mkdirSync(cwd);
    execFileSync("git", ["init", "--quiet"], { cwd, env });
    writeFileSync(file, memories.map((memory) => `${JSON.stringify(memory)}\n`).join(""));
    const store = await openStore({ cwd, env });
    await store.import(file);
    const ranks: number[] = [];
    for (const { text, isAnswer } of questions) {
      const hits: { body: string }[] = await store.search(text, { limit });
      const index = hits.findIndex((hit) => isAnswer(hit.body.trim()));
      ranks.push(index < 0 ? 0 : 1 / (index + 1));
    }
    return ranks;
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function readData<Shape>(path: string): Shape {
  return JSON.parse(readFileSync(join(DATA, path), "utf8"));
}

function notesTrial(): Trial {
  const { fixtures, cases } = readData<{
    fixtures: { id: string; title: string; content: string; tags?: string[]; status?: string }[];
    cases: { query: string; expectedItemIds: string[] }[];
  }>("notes/retrieval-suite.json");
  const notes = fixtures.filter((note) => note.status !== "rejected");
  return {
    memories: notes.map(({ title, content, tags }) => ({ title, body: content, tags })),
    questions: cases.map(({ query, expectedItemIds }) => ({
      text: query,
      isAnswer: (body) => notes.some((note) => expectedItemIds.includes(note.id) && note.content.trim() === body),
    })),
  };
}

interface Turn {
  speaker: string;
  dia_id: string;
  text: string;
  blip_caption?: string;
}

function locomoTrials(): Trial[] {
  const samples =
    readData<
      {
        conversation: Record<string, string | Turn[]>;
        qa: { question: string; category: number; evidence?: string[] }[];
      }[]
    >("locomo/locomo-five.json");
  return samples.map(({ conversation, qa }) => {
    const dialogues = Object.entries(conversation).flatMap(([key, turns]) => {
      if (typeof turns === "string") return [];
      const [, time, day] = /^(.+) on (.+)$/.exec(String(conversation[`${key}_date_time`])) ?? [];
      const created = new Date(`${day} ${time} UTC`).toISOString();
      return [{ created, body: turns.map(turnLine).join("\n"), ids: turns.map((turn) => turn.dia_id) }];
    });
    return {
      memories: dialogues.map(({ body, created }) => ({ body, created })),
      questions: qa.flatMap(({ question, category, evidence = [] }) => {
        if (category > 4 || evidence.length === 0) return [];
        // Some entries hold several ids in one string.
        const wanted = evidence.flatMap((entry) => entry.split(/[;\s]+/));
        const answers = dialogues.filter(({ ids }) => ids.some((id) => wanted.includes(id))).map(({ body }) => body);
        return [{ text: question, isAnswer: (body: string) => answers.includes(body) }];
      }),
    };
  });
}

function turnLine({ speaker, text, blip_caption = "" }: Turn): string {
  return `${speaker}: ${text} ${blip_caption}`.replace(/\s+/g, " ").trim();
}

function factsTrials(): Trial[] {
  const sets = readData<{ context: string; questions: string[]; answers: string[][] }[]>(
    "facts/fact-consolidation.json",
  );
  return sets.map(({ context, questions, answers }) => ({
    memories: Array.from(context.matchAll(/^\d+\. (.+)$/gm), ([, body]) => ({ body })),
    questions: questions.map((text, index) => ({
      text,
      isAnswer: (body) => answers[index].some((answer) => body.toLowerCase().includes(answer.toLowerCase())),
    })),
  }));
}

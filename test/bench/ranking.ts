import fs from "node:fs";
import { DATA, readData } from "./data.js";
import { inProject } from "./stores.js";
import { printTable } from "./timing.js";

/** The memories of one store, in import order, and what to ask of it. */
interface Trial {
  consolidate?: boolean;
  memories: { body: string; title?: string; tags?: string[]; created?: string }[];
  questions: { text: string; isAnswer: (body: string) => boolean }[];
}

/** Runs each protocol through the built library. */
export async function ranking() {
  printTable(
    ["Ranking", "Metric", "Result", "Questions"],
    [
      await measure("Software notes", "MRR@10", 10, [notesTrial()]),
      await measure("LoCoMo", "hit@1", 1, locomoTrials()),
      await measure(
        "Facts, after `consolidate --apply`",
        "top-1",
        1,
        factsTrials().map((trial) => ({ ...trial, consolidate: true })),
      ),
      await decisionRecords(),
    ],
  );
}

/** The mean reciprocal rank within `limit` hits, which for a limit of 1 is the share of right first hits. */
async function measure(name: string, metric: string, limit: number, trials: Trial[]) {
  const ranks: number[] = [];
  for (const trial of trials) ranks.push(...(await reciprocalRanks(trial, limit)));
  return [name, metric, (ranks.reduce((sum, rank) => sum + rank, 0) / ranks.length).toFixed(3), `${ranks.length}`];
}

function reciprocalRanks({ memories, questions, consolidate }: Trial, limit: number): Promise<number[]> {
  return inProject(async (project) => {
    await project.importLines(memories);
    const store = await project.open();
    if (consolidate) await store.consolidate({ apply: true });
    const ranks: number[] = [];
    for (const { text, isAnswer } of questions) {
      const index = (await store.search(text, { limit })).findIndex((hit) => isAnswer(hit.body.trim()));
      ranks.push(index < 0 ? 0 : 1 / (index + 1));
    }
    return ranks;
  });
}

/** Real decision records, copied into the store by hand and searched for by the words of their file names. */
function decisionRecords() {
  return inProject(async (project) => {
    fs.cpSync(`${DATA}/users-files/adr`, project.path(".lerim/memory/decisions"), { recursive: true });
    const store = await project.open();
    const records = (await store.list({ limit: 1000 })).filter(({ name }) => /^\d/.test(name));
    let found = 0;
    for (const { id, name } of records) {
      if ((await store.search(name.replace(/[\d_-]+/g, " "), { limit: 3 })).some((hit) => hit.id === id)) found++;
    }
    return ["Decision records, copied by hand", "hit@3", (found / records.length).toFixed(3), `${records.length}`];
  });
}

export function notesTrial(): Trial {
  const { fixtures, cases } = readData("notes/retrieval-suite.json");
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

export function locomoTrials(): Trial[] {
  const samples = readData("locomo/locomo-five.json");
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
  const sets = readData("facts/fact-consolidation.json");
  return sets.map(({ context, questions, answers }) => ({
    memories: Array.from(context.matchAll(/^\d+\. (.+)$/gm), ([, body]) => ({ body })),
    questions: questions.map((text, index) => ({
      text,
      isAnswer: (body) => answers[index].some((answer) => body.toLowerCase().includes(answer.toLowerCase())),
    })),
  }));
}

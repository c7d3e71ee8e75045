import { join } from "node:path";
import { claudeLines } from "../support/transcripts.js";
import { author } from "./corpus.js";
import { inProject, memories } from "./stores.js";
import { peakMegabytes, printTable, ratio, timeLerim } from "./timing.js";

const TRANSCRIPTS = 1000;

function importFigures(size) {
  return inProject(async (project) => {
    project.write({
      "../in.jsonl": memories(size)
        .map((memory) => JSON.stringify(memory))
        .join("\n"),
    });
    const args = ["import", "../in.jsonl"];
    const fresh = (i) => project.machine(`empty-${i}`);
    const time = await ratio(project, (i) => timeLerim(fresh(i), args), { runs: size > 10_000 ? 1 : 3, warmUps: 0 });
    return [size.toLocaleString("en"), time, peakMegabytes(project, args)];
  });
}

function idleSync() {
  return inProject(async (project) => {
    const { sentence } = author(3);
    const folder = join(project.home, ".claude/projects", project.cwd.replace(/[^a-z0-9]/gi, "-"));
    for (let i = 0; i < TRANSCRIPTS; i++) {
      const turns = Array.from({ length: 20 }, sentence);
      project.write({ [join(folder, `talk-${i}.jsonl`)]: claudeLines(project.cwd, turns, { id: `talk-${i}` }) });
    }
    const once = { runs: 1, warmUps: 0 };
    const sync = () => timeLerim(project, ["sync"]);
    return [
      ["all new, with no model", await ratio(project, sync, once)],
      ["nothing new", await ratio(project, sync)],
    ];
  });
}

export async function intake({ sizes }) {
  const rows = [];
  for (const size of sizes) rows.push(await importFigures(size));
  printTable(["`import` into a new store", "Times `node -e 0`", "Peak MB"], rows);
  printTable([`\`sync\` of ${TRANSCRIPTS} transcripts`, "Times `node -e 0`"], await idleSync());
}

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { Sandbox } from "../support/sandbox.js";
import { author } from "./corpus.js";

export const FIRST_DAY = Date.parse("2026-01-01T00:00:00Z");
const SPAN = 300 * 86_400_000;

/** Runs `work` in a new project and removes it afterwards. */
export async function inProject(work) {
  const { top, project } = Sandbox.create();
  try {
    return await work(project);
  } finally {
    fs.rmSync(top, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** `size` different memories, spread over 300 days. */
export function memories(size, writer = author) {
  const { memory } = writer(size);
  const distinct = new Map();
  while (distinct.size < size) {
    const next = memory();
    distinct.set(next.body, next);
  }
  return [...distinct.values()].map((next, i) => ({
    ...next,
    created: new Date(FIRST_DAY + (i * SPAN) / size).toISOString(),
  }));
}

/** Fills the store. Up to 10,000 memories each get their own commit, as single writes leave them. */
export async function fill(project, size, writer = author) {
  await project.at(new Date(FIRST_DAY).toISOString()).out("init");
  await project.importLines(memories(size, writer));
  if (size <= 10_000) await splitLastCommit(project);
  project.inStore.git("reflog", "expire", "--expire=now", "--all");
  project.inStore.git("gc", "-q", "--prune=now");
}

async function splitLastCommit(project) {
  const { inStore } = project;
  const files = (await project.json("memory", "list", "--limit", "100000")).reverse();
  const commits = files.map(({ path, created }, i) => {
    const text = fs.readFileSync(path);
    const from = i === 0 ? `from ${inStore.git("rev-parse", "HEAD~")}\n` : "";
    const header = `commit refs/heads/main\ncommitter T <t@example.com> ${Math.floor(Date.parse(created) / 1000)} +0000\ndata 1\nm\n`;
    return `${header}${from}M 100644 inline ${path.slice(inStore.cwd.length + 1)}\ndata ${text.length}\n${text}\n`;
  });
  execFileSync("git", ["fast-import", "--quiet", "--force"], {
    cwd: inStore.cwd,
    env: inStore.env,
    input: commits.join(""),
  });
}

import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { author, seeded } from "../bench/corpus.js";
import { bodiesOnDisk, noteFile } from "../support/hand-changes.js";
import { connectClient } from "../support/mcp.js";
import { tempProject } from "../support/project.js";
import { REPOSITORY } from "../support/sandbox.js";

const FILES = 5000;
const BURST = 50_000;

test("after a burst of 50,000 changes, a server, a watching store and a cold command agree with the files", async () => {
  const project = tempProject();
  const random = seeded(50);
  const names = Array.from({ length: FILES }, (_, id) => project.path(`.lerim/memory/learnings/n${id}.md`));
  project.write(Object.fromEntries(names.map((path, id) => [path, noteFile(id, 0)])));
  const { client, call } = await connectClient(project);
  const store = await project.open({ watch: true });
  onTestFinished(() => Promise.all([client.close(), store.close()]));
  const agree = async () => {
    const expected = bodiesOnDisk(project);
    for (const body of expected.filter(() => random() < 0.02).concat(expected[0])) {
      const { results } = await call("search", { query: body.slice(-8, -1), limit: 100 });
      expect(results.map((hit) => hit.body).filter((found) => !expected.includes(found))).toEqual([]);
      if (!body.endsWith("0000000.")) expect(results[0].body).toBe(body);
    }
    expect((await store.list({ limit: FILES })).map(({ body }) => body).sort()).toEqual(expected);
    expect(await project.live()).toEqual(expected);
  };
  await agree();

  let value = 0;
  // The first burst names few files, so that only the overflow tells of its last change. The second names them all.
  for (const spread of [100, FILES]) {
    // A stopped server reads no events, so the kernel drops some. The watching store is as deaf during this loop.
    process.kill(client.transport.pid, "SIGSTOP");
    try {
      for (let i = 0; i < BURST; i++) {
        const [id, draw] = [FILES - 1 - Math.floor(random() * spread), random()];
        const path = names[id];
        if (!fs.existsSync(path)) fs.writeFileSync(path, noteFile(id, ++value));
        else if (draw < 0.05) fs.rmSync(path);
        else if (draw < 0.1) {
          names[id] = path.replace(/\w(\d+\.md)$/, `${path.includes("/learnings/n") ? "m" : "n"}$1`);
          fs.renameSync(path, names[id]);
        } else fs.writeFileSync(path, noteFile(id, ++value), { flag: "r+" });
      }
      fs.writeFileSync(names[0], noteFile(0, ++value));
    } finally {
      process.kill(client.transport.pid, "SIGCONT");
    }
    await agree();
  }
});

test("a watching store's memory stays flat over 10,000 calls", async () => {
  const project = tempProject();
  const { memory, query, path } = author(3);
  await project.importLines(Array.from({ length: 500 }, memory));
  const asked = Array.from({ length: 10_000 }, (_, i) => (i % 2 ? query() : path()));
  const script = `import fs from "node:fs";
    const { openStore } = await import("${pathToFileURL(REPOSITORY)}dist/lib/index.js");
    const store = await openStore({ watch: true });
    const held = [];
    for (const [i, text] of JSON.parse(fs.readFileSync(0, "utf8")).entries()) {
      if (i % 2 === 0) await store.context({ event: "tool", read: [text] });
      else await (i % 4 === 1 ? store.search(text) : store.context({ event: "prompt", prompt: text }));
      if (i % 100 === 0) fs.writeFileSync(".lerim/memory/learnings/edited.md", "It was edited " + i + " times.");
      if (i % 2500 !== 2499) continue;
      gc();
      held.push(process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
    }
    console.log(JSON.stringify(held));`;
  const flags = ["--expose-gc", "--input-type=module", "-e", script];
  const { stdout, stderr } = await project.exec(process.execPath, flags, { input: JSON.stringify(asked) });
  expect(stderr).toBe("");
  const held = JSON.parse(stdout);
  expect(held[3] - held[0]).toBeLessThan(5_000_000);
});

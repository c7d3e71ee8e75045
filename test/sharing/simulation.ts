import assert from "node:assert/strict";
import { seeded } from "../bench/corpus.js";

const START = Date.parse("2031-01-01T00:00:00Z");
const HOUR = 3_600_000;
const STEPS = 24;

/** Three clones with skewed clocks write, close, measure and merge at random. They must end with the same answers. */
export async function simulate(first, seed) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const url = first.bare();
  const machines = [first, first.machine("b"), first.machine("c")].map((project) => ({
    project,
    skew: Math.round((random() - 0.5) * 20) * HOUR,
  }));
  for (const { project } of machines) {
    const store = await project.at(new Date(START).toISOString()).open();
    await store.init({ from: url });
    await store.push();
  }
  const [written, closed, readings] = [new Set(), new Set(), new Set()];
  const record = ({ memory, closed: replaced }) => [written.add(memory.id), replaced.map(({ id }) => closed.add(id))];

  for (let step = 0; step < STEPS; step++) {
    const { project: plain, skew } = pick(machines);
    const project = plain.at(new Date(START + step * HOUR + skew).toISOString());
    const [store, { inStore }] = [await project.open(), project];
    const some = pick(await store.list());
    const gone = pick((await store.list({ all: true })).filter((memory) => memory.closed));
    await pick([
      async () =>
        record(await store.add({ title: "Same title", body: `Step ${step} ran. It is a note. Nothing more.` })),
      async () => record(await store.remember(`The ${pick(["pool", "batch"])} size is ${step}.`)),
      async () => record(await store.remember(`Successor ${step} was chosen.`, { supersedes: some?.id })),
      async () => some && closed.add((await store.forget(some.id, { why: `step ${step}` })).id),
      async () => gone && record(await store.restore(gone.id)),
      async () => readings.add((await store.recordReading("load", step)).id),
      () => store.pull(),
      () => store.push(),
      () => store.push(),
      () => store.push({ squash: true }),
      () => [inStore.git("pull", "-q", "--no-edit"), inStore.git("push", "-q")],
      () => inStore.git("pull", "-q", "--rebase"),
      () => {
        inStore.git("pull", "-q", "--no-edit");
        inStore.git("reset", "-q", "--soft", "@{upstream}");
        inStore.commitAll("Squash");
      },
    ])();
  }

  const stores = await Promise.all(machines.map(({ project }) => project.at("2032-01-01T00:00:00Z").open()));
  for (const store of stores) await store.push();
  const answers = [];
  for (const [i, store] of stores.entries()) {
    await store.pull();
    assert.equal(machines[i].project.inStore.git("status", "--porcelain"), "");
    const all = await store.list({ all: true, limit: 1000 });
    assert.deepEqual(new Set(all.map(({ id }) => id)), written, "nothing is lost");
    assert.deepEqual(
      new Set(all.filter((memory) => memory.closed).map(({ id }) => id)),
      closed,
      "exactly what was closed is closed",
    );
    assert.deepEqual(new Set((await store.readings()).map(({ id }) => id)), readings);
    const past = await store.list({ asOf: new Date(START + (STEPS / 2) * HOUR).toISOString() });
    const seen = [all, past, await store.habits(), await store.search("pool size successor")];
    answers.push(JSON.stringify(seen, (key, value) => (key === "path" ? undefined : value)));
  }
  assert.equal(new Set(answers).size, 1, "every clone gives the same answers");
  return written.size;
}

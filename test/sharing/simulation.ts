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
  const [kept, tagged] = [new Set(), []];
  /** Two clones edit one memory at once. Both then push, because plain git cannot unite the edits. */
  const relabel = async (id, step) => {
    const stores = await Promise.all(
      machines.map(({ project, skew }) => project.at(new Date(START + step * HOUR + skew).toISOString()).open()),
    );
    for (const store of [...stores, ...stores]) await store.push();
    const editors = stores.toSpliced(step % 3, 1);
    for (const [i, store] of editors.entries()) {
      await store.pull();
      const { tags, body } = (await store.list({ all: true, limit: 1000 })).find((memory) => memory.id === id);
      await store.edit(id, {
        tags: [...tags, `t${step}-${i}`],
        ...(i && { text: body.replace("was chosen", "got chosen") }),
      });
      tagged.push([id, `t${step}-${i}`]);
    }
    for (const store of editors) await store.push();
  };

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
      async () => {
        const { memory } = await store.remember(`Freeze ${step} is on.`, { expires: "3h" });
        for (const ids of [written, closed]) ids.add(memory.id);
      },
      async () => {
        const pair = [];
        for (const tool of ["React", "Vite"]) pair.push(await store.remember(`The frontend${step} is ${tool}.`));
        pair.forEach(record);
        await store.keep(pair.map(({ memory }) => memory.id));
        kept.add(pair[0].memory.id + pair[1].memory.id);
      },
      () => some && relabel(some.id, step),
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

  if (written.size) await relabel([...written][0], STEPS);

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
    for (const [id, tag] of tagged)
      assert.ok(all.find((memory) => memory.id === id).tags.includes(tag), "no label is lost");
    const { mayReplace } = await store.consolidate();
    assert.ok(!mayReplace.some((pair) => kept.has(pair.old.id + pair.new.id)), "what was kept is not in doubt");
    const past = await store.list({ asOf: new Date(START + (STEPS / 2) * HOUR).toISOString() });
    const seen = [all, past, await store.habits(), await store.search("pool size successor")];
    answers.push(JSON.stringify(seen, (key, value) => (key === "path" ? undefined : value)));
  }
  assert.equal(new Set(answers).size, 1, "every clone gives the same answers");
  return written.size;
}

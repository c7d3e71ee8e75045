import assert from "node:assert/strict";
import fs from "node:fs";
import { seeded } from "../bench/corpus.js";
import { allBytes, historyOf, runFaulty } from "./clones.js";

const START = Date.parse("2031-01-01T00:00:00Z");
const HOUR = 3_600_000;
const STEPS = 24;

/** Plain git, as far as it gets: after a rewrite it can meet conflicts, and after a kill, locks. */
function byHand(inStore, ...commands) {
  try {
    for (const args of commands) inStore.git(...args);
  } catch {
    if (inStore.has(".git/MERGE_HEAD")) inStore.git("merge", "--abort");
    if (inStore.has(".git/rebase-merge")) inStore.git("rebase", "--abort");
  }
}

/**
 * Three clones with skewed clocks write, close, measure, purge, force-push, merge and die at random. They must end
 * with the same answers, and with no purged text.
 */
export async function simulate(first, seed) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const url = first.bare();
  // Faults strike below a folder named `project`.
  const others = ["b", "c"].map((name) => {
    fs.mkdirSync(first.path("..", name));
    return first.machine(`${name}/project`);
  });
  const machines = [first, ...others].map((project) => ({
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
  /** The word that only each secret has, by its id. */
  const [secrets, purged] = [new Map(), new Map()];
  /** What a force push dropped, each with the clone that still holds it. Plain git there may send it again. */
  const [dropped, resent] = [new Map(), new Set()];
  const addSecret = async (store, word, supersedes) => {
    const result = await store.remember(`The ${word} stays hidden.`, { supersedes });
    record(result);
    secrets.set(result.memory.id, word);
  };
  const opening = await first.at(new Date(START).toISOString()).open();
  for (const name of ["alpha", "beta", "gamma", "delta"]) record(await opening.remember(`Service ${name} runs.`));
  for (const word of ["zqfirst", "zqsecond"]) await addSecret(opening, word);
  await opening.push();
  for (const other of others) await (await other.open()).pull();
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
    const known = (await store.list({ all: true, limit: 1000 })).filter(({ id }) => !dropped.has(id));
    const some = pick(known.filter((memory) => !memory.closed));
    const gone = pick(known.filter((memory) => memory.closed && !secrets.has(memory.id)));
    const secret = pick(known.filter(({ id }) => secrets.has(id)));
    const purge = async () => {
      if (!secret) return;
      await store.purge([secret.id], { yes: true });
      purged.set(secret.id, secrets.get(secret.id));
      if (random() < 0.5) await store.push();
    };
    const plainGit = (...commands) => {
      for (const [id, holder] of dropped) if (holder === plain) resent.add(id);
      byHand(inStore, ...commands);
    };
    const pullByHand = ["pull", "-q", "--no-edit"];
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
      () => some && !secrets.has(some.id) && relabel(some.id, step),
      () => store.pull(),
      () => store.push(),
      () => store.push(),
      async () => {
        const shared = historyOf(first.in(url));
        await store.push({ squash: true });
        // A squash leaves out what was closed before it was ever shared.
        const left = new Set((await store.list({ all: true, limit: 1000 })).map(({ id }) => id));
        for (const { id } of known.filter((memory) => memory.closed && !left.has(memory.id)))
          if (!shared.includes(id)) for (const ids of [written, closed]) ids.delete(id);
      },
      () => plainGit(pullByHand, ["push", "-q"]),
      () => plainGit(["pull", "-q", "--rebase"]),
      () =>
        plainGit(
          pullByHand,
          ["reset", "-q", "--soft", "@{upstream}"],
          ["commit", "-q", "--allow-empty", "-m", "Squash"],
        ),
      () => addSecret(store, `zq${step}word`, some?.id),
      purge,
      purge,
      async () => {
        await store.push();
        const { memory } = await store.remember(`Slip zs${step}word went out.`);
        await store.push();
        const holder = pick(machines.filter((machine) => machine.project !== plain)).project;
        await (await holder.open()).pull();
        dropped.set(memory.id, holder);
        inStore.git("reset", "-q", "--hard", "HEAD~");
        inStore.git("push", "-q", "--force");
      },
      () => runFaulty(project, "kill", 1 + Math.floor(random() * 150), "pull"),
      () => runFaulty(project, "full", 1 + Math.floor(random() * 150), "pull"),
    ])();
  }

  await relabel([...written][0], STEPS);
  for (const id of purged.keys()) for (const ids of [written, closed]) ids.delete(id);
  const expectErased = (bytes, where) => {
    for (const word of purged.values()) assert.ok(!bytes.includes(word), `${where} holds the purged ${word}`);
  };

  const stores = await Promise.all(machines.map(({ project }) => project.at("2032-01-01T00:00:00Z").open()));
  for (const store of stores) await store.push();
  const answers = [];
  for (const [i, store] of stores.entries()) {
    await store.pull();
    assert.equal(machines[i].project.inStore.git("status", "--porcelain"), "");
    expectErased(allBytes(machines[i].project), `clone ${i}`);
    const all = (await store.list({ all: true, limit: 1000 })).filter(({ id }) => !resent.has(id));
    assert.deepEqual(new Set(all.map(({ id }) => id)), written, "nothing is lost, and nothing comes back");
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
  expectErased(historyOf(first.in(url)), "the remote");
  for (const other of answers)
    assert.deepEqual(JSON.parse(other), JSON.parse(answers[0]), "every clone gives the same answers");
  return written.size;
}

import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";

const START = Date.parse("2031-01-01T00:00:00Z");
const HOUR = 3_600_000;
const iso = (time) => new Date(time).toISOString();

/** The rules of time, written as plainly as they can be: every file with every version it had. */
class Model {
  files = [];

  add(now, record) {
    this.files.push({ ...record, versions: [{ time: now, body: record.body ?? "" }] });
  }

  at(time, now = time) {
    const present = this.files
      .map((file) => ({
        ...file,
        body: (file.versions.findLast((version) => version.time <= time) ?? file.versions[0]).body,
      }))
      .filter((file) => file.body !== null && file.at <= time);
    const expiries = present
      .filter(({ expires }) => expires <= now)
      .map(({ id, at, expires }) => ({ closes: id, at: Math.max(at, expires) }));
    const exists = (id) => present.some((file) => file.id === id);
    const closings = (id) =>
      [...present, ...expiries].filter(
        (file) => file.supersedes === id || (file.closes === id && (!file.by || exists(file.by))),
      );
    const memories = present.filter(({ type }) => type === "memory");
    const readings = present
      .filter(({ type, id }) => type === "reading" && !closings(id).length)
      .sort((a, b) => a.at - b.at);
    return {
      live: memories.filter(({ id }) => !closings(id).length),
      closed: memories
        .filter(({ id }) => closings(id).length)
        .map((memory) => ({ ...memory, closedAt: Math.min(...closings(memory.id).map(({ at }) => at)) })),
      reading: readings.at(-1),
      kept: present.flatMap(({ keeps }) => (keeps ? [keeps] : [])),
    };
  }
}

async function play(project, model, { action, pick, skew }, step) {
  const now = START + (step + skew) * HOUR;
  const store = await project.at(iso(now)).open();
  const { live, closed, reading } = model.at(Number.POSITIVE_INFINITY, now);
  const [one, other] = [live[pick % live.length], live[(pick + 1) % live.length]];
  const after = (...times) => Math.max(now, ...times.map((time) => time + 1));
  const timeOf = (id) => live.find((memory) => memory.id === id).at;
  const following = (memories) => after(...memories.map(({ id }) => timeOf(id)));
  const body = `Step${step} happened. It was noted. That is all.`;
  const byHand = (file, text) => {
    const path = project.path(".lerim", project.inStore.git("grep", "-l", "-E", `^id: ['"]?${file.id}`));
    if (text === null) fs.rmSync(path);
    else fs.writeFileSync(path, project.read(path).replace(file.body, text));
    project.at(iso(now)).inStore.commitAll();
    file.versions.push({ time: now, body: text });
  };
  const restorable = closed.filter((memory) => !live.some(({ body }) => body === memory.body));

  if (action === "write" || (action === "replace" && one)) {
    const old = action === "replace" ? one : undefined;
    const { memory, closed, mayReplace } = await store.add({ title: "Note", body, supersedes: old?.id });
    model.add(now, {
      type: "memory",
      id: memory.id,
      body,
      at: following([...closed, ...mayReplace]),
      supersedes: old?.id,
    });
  } else if (action === "expiring") {
    const expires = now + ((pick % 8) + 0.5) * HOUR;
    const { memory, mayReplace } = await store.add({ title: "Note", body, expires: iso(expires) });
    model.add(now, { type: "memory", id: memory.id, body, at: following(mayReplace), expires });
  } else if (action === "keep" && live.length > 1) {
    for (const keeps of (await store.keep([one.id, other.id])).pairs)
      model.add(now, { keeps, at: after(...keeps.map(timeOf)) });
  } else if (action === "mend" && one) {
    await store.edit(one.id, { text: body });
    one.versions.push({ time: now, body });
  } else if (action === "forget" && one) {
    await store.forget(one.id, { why: "test" });
    model.add(now, { closes: one.id, at: after(one.at) });
  } else if (action === "supersede" && live.length > 1) {
    await store.supersede(one.id, other.id);
    model.add(now, { closes: one.id, by: other.id, at: Math.max(after(one.at), other.at) });
  } else if (action === "restore" && restorable.length) {
    const old = restorable[pick % restorable.length];
    const { memory } = await store.restore(old.id);
    const expires = old.expires > now ? old.expires : undefined;
    model.add(now, { type: "memory", id: memory.id, body: old.body, at: after(old.closedAt), expires });
  } else if (action === "measure") {
    const { id } = await store.recordReading("load", step);
    model.add(now, { type: "reading", id, value: step, at: reading ? after(reading.at) : now });
  } else if (action === "mistyped" && reading) {
    await store.forget(reading.id, { why: "typo" });
    model.add(now, { closes: reading.id, at: after(reading.at) });
  } else if (action === "edit" && one) byHand(one, body);
  else if (action === "delete" && one) byHand(one, null);
  // History is read in between too, so that its cache grows step by step.
  if (step % 3 === 0) await store.list({ asOf: iso(now) });
}

const steps = fc.array(
  fc.record({
    action: fc.constantFrom(
      "write",
      "write",
      "replace",
      "forget",
      "supersede",
      "restore",
      "measure",
      "mistyped",
      "expiring",
      "keep",
      "mend",
      "edit",
      "delete",
    ),
    pick: fc.nat(50),
    skew: fc.oneof(fc.constant(0), fc.integer({ min: -6, max: 6 })),
  }),
  { minLength: 20, maxLength: 28 },
);

test("--as-of agrees with a naive model at every instant, with index/ and without", async () => {
  const seen = new Set();
  const property = fc.asyncProperty(steps, async (schedule) => {
    const project = tempProject();
    const model = new Model();
    for (const [step, move] of schedule.entries()) await play(project, model, move, step);
    for (const key of model.files.flatMap((file) => Object.keys(file))) seen.add(key);
    const changes = model.files.flatMap(({ at, expires = at, versions }) => [
      at,
      expires,
      ...versions.map(({ time }) => time),
    ]);
    for (const time of new Set(changes.flatMap((change) => [change - 1, change]))) {
      const { live, reading, kept } = model.at(time);
      for (const cached of [true, false]) {
        if (!cached) project.remove(".lerim/index");
        const store = await project.at("2032-01-01T00:00:00Z").open();
        const hits = await store.search("happened load", { asOf: iso(time), limit: 100 });
        const expected = [
          ...live.map(({ id, body }) => `${id} ${body}`),
          ...(reading ? [`${reading.id} ${reading.value}`] : []),
        ];
        expect(hits.map(({ id, body, value }) => `${id} ${value ?? body}`).sort(), iso(time)).toEqual(expected.sort());
        const doubts = hits.flatMap(({ id, rivals = [] }) => rivals.map((rival) => [id, rival.id]));
        for (const pair of kept) expect(doubts, iso(time)).not.toContainEqual(pair);
      }
    }
  });
  await fc.assert(property, { seed: 31, numRuns: Number(process.env.LERIM_TEST_RUNS ?? 6), endOnFailure: true });
  expect([...seen]).toEqual(expect.arrayContaining(["keeps", "expires"]));
});

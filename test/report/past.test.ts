import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DATA_ELEMENT } from "../../lib/model/report/data.js";
import { isMemory, Standing } from "../../lib/report-page/standing.js";
import { tempProject } from "../support/project.js";

const ACTS = [
  "add",
  "replace",
  "edit",
  "tag",
  "delete",
  "forget",
  "restore",
  "archive",
  "revert",
  "expire",
  "read",
  "unread",
];
const step = fc.record({ act: fc.constantFrom(...ACTS), pick: fc.nat(), days: fc.nat(1) });
const dayAt = (day) => new Date(Date.UTC(2031, 2, 1 + day)).toISOString().slice(0, 10);

async function dataOf(store, options) {
  const html = fs.readFileSync((await store.report(options)).path, "utf8");
  return JSON.parse(new RegExp(`id="${DATA_ELEMENT}">(.*?)</script>`, "s").exec(html)[1]);
}

/** Plays a history, whose last change by hand is not committed. Returns its last day. */
async function play(project, steps) {
  let day = 0;
  for (const [n, { act, pick, days }] of steps.entries()) {
    day += days;
    const now = `${dayAt(day)}T09:${10 + n}:00Z`;
    const store = await project.at(now).open();
    const all = await store.list({ all: true, limit: 100 });
    const live = await store.list({ limit: 100 });
    const closed = all.filter(({ id }) => !live.some((memory) => memory.id === id));
    const [any, standing, gone] = [all, live, closed].map((list) => list[pick % list.length]);
    const readings = await store.readings();
    const commit = () => n < steps.length - 1 && project.at(now).inStore.commitAll();
    const add = async (options) =>
      (await store.add({ title: `Title${n}x`, body: `Word${n}x holds.`, ...options })).memory;

    if (act === "replace" && standing) await store.supersede(standing.id, (await add()).id);
    else if (act === "tag" && standing) await store.edit(standing.id, { tags: [`tag${n}x`] });
    else if (act === "forget" && standing) await store.forget(standing.id, { why: `Reason${n}x` });
    else if (act === "restore" && gone)
      await store.restore(gone.id).catch(({ code }) => expect(code).toBeTypeOf("string"));
    else if (act === "expire") await add({ expires: dayAt(day + 1) });
    else if (act === "read") await store.recordReading("latency", n);
    else if (act === "unread" && readings.length) await store.forget(readings.at(-1).id, { why: `Reason${n}x` });
    else if (act === "revert" && n > 1 && project.inStore.git("status", "--porcelain") === "")
      project.at(now).inStore.git("revert", "--no-edit", "HEAD");
    else if (act === "edit" && any) {
      project.write({ [any.path]: project.read(any.path).replace(/Word\d+x/, `Word${n}x`) });
      fs.utimesSync(any.path, new Date(now), new Date(now));
      commit();
    } else if (act === "delete" && any) {
      project.remove(any.path);
      commit();
    } else if (act === "archive" && any && !any.path.includes("archived")) {
      project.write({ [any.path.replace("/memory/", "/memory/archived/")]: project.read(any.path) });
      project.remove(any.path);
      project.at(now).inStore.commitAll();
    } else await add();
  }
  return day;
}

test("on every day of a random history the local page agrees with --as-of, and a published one says no more", async () => {
  const histories = fc.array(step, { minLength: 14, maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(histories, async (steps) => {
      const project = tempProject().with({ TZ: "UTC" });
      const first = { act: "add", pick: 0, days: 0 };
      const last = await play(project, [first, first, ...steps]);
      const store = await project.at(`${dayAt(last + 2)}T12:00:00Z`).open();
      const [local, published] = [await dataOf(store), await dataOf(store, { out: "page.html" })];
      const shown = (standing) =>
        standing.entries
          .filter(isMemory)
          .map(({ id, record: { title, body, tags } }) => ({ id, title, body, tags, live: standing.isLive(id) }));

      for (let day = -1; day <= last + 2; day++) {
        const asOf = day > last + 1 ? undefined : `${dayAt(day)}T23:59:59Z`;
        const [page, safe] = [local, published].map((data) => new Standing(data, asOf && Date.parse(asOf)));
        const live = (await store.list({ asOf, limit: 100 })).map(({ id }) => id);
        const listed = (await store.list({ asOf, all: true, limit: 100 })).reverse();
        expect(shown(page), asOf).toEqual(
          listed.map(({ id, title, body, tags }) => ({ id, title, body, tags, live: live.includes(id) })),
        );
        const readings = await store.readings(undefined, { asOf });
        expect(
          page
            .habits()
            .flat()
            .map(({ id }) => id),
          asOf,
        ).toEqual(readings.map(({ id }) => id));
        expect(
          shown(safe).map(({ id, live, body }) => [id, live, body]),
          asOf,
        ).toEqual(
          shown(page).map(({ id, live, body }) => [
            id,
            live,
            safe.memory(id).leftOut ? expect.stringMatching(/left out/) : body,
          ]),
        );
      }

      const text = JSON.stringify(published);
      const today = JSON.stringify(await store.list({ all: true, limit: 100 }));
      for (const word of text.match(/(Word|Title|tag)\d+x/g) ?? []) expect(today).toContain(word);
      for (const { body } of await store.list({ limit: 100 })) expect(text).toContain(body);
      expect(text).not.toMatch(/Reason\d/);
    }),
    { seed: 1704, numRuns: 4, endOnFailure: true },
  );
}, 180_000);

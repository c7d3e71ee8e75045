import { expect, test } from "vitest";
import { movedRange } from "../../lib/model/record/moved-range.js";
import { expectHealthy, tempProject, twoClones } from "../support/project.js";

const sync = async (...clones) => {
  for (const clone of clones) {
    const store = await clone.open();
    await store.pull();
    await store.push();
  }
};
const contested = async (clone, asOf) =>
  (await (await clone.open()).list({ asOf })).filter((memory) => memory.contested).length;
const plan = async (store, body) => (await store.add({ title: "Launch plan", body })).memory.id;

test("two clones close one claim for the other, and the offered supersede settles it on both", async () => {
  const { a, b, memories } = await twoClones("Builds use make.", "Bazel took over.");
  const [x, y] = memories.map(({ id }) => id);
  await (await a.at("2041-01-01T00:00:00Z").open()).supersede(x, y);
  await (await b.at("2041-01-02T00:00:00Z").open()).supersede(y, x);
  await sync(a, b, a);
  expect(await contested(a)).toBe(2);
  const closed = await (await a.at("2041-01-03T00:00:00Z").open()).supersede(x, y);
  expect(closed.closed).toMatchObject({ by: y, at: "2041-01-03T00:00:00.000Z" });
  await sync(a, b);
  for (const clone of [a, b]) {
    const store = await clone.open();
    const live = async (asOf) => (await store.list({ asOf })).map(({ id }) => id);
    expect([await live(), await live("2041-01-01"), await live("2041-01-02"), await live("2041-01-03")]).toEqual([
      [y],
      [y],
      [y, x],
      [y],
    ]);
    expect([await contested(clone), await contested(clone, "2041-01-02")]).toEqual([0, 2]);
  }
});

test("opposite settlements are a contest again, which keep ends on every clone", async () => {
  const { a, b, memories } = await twoClones("Builds use make.", "Bazel took over.");
  const [x, y] = memories.map(({ id }) => id);
  for (let round = 0; round < 2; round++) {
    await (await a.open()).supersede(x, y);
    await (await b.open()).supersede(y, x);
    await sync(a, b, a);
    expect(await contested(a)).toBe(2);
  }
  for (const clone of [a, b]) expect((await (await clone.open()).keep([y, x])).pairs).toEqual([[x, y]]);
  await sync(a, b, a);
  for (const clone of [a, b]) {
    expect(await contested(clone)).toBe(0);
    expect((await (await clone.open()).check()).errors).toEqual([]);
    expect(await clone.live()).toHaveLength(2);
  }
});

test("a kept pair is settled from then on, and its other doubts stay", async () => {
  const project = tempProject({ now: "2031-03-01T00:00:00Z" });
  const ids = [];
  for (const [day, body] of ["We ship in May.", "Marketing goes first.", "Beta users get it early."].entries())
    ids.push(await plan(await project.at(`2031-03-0${day + 1}T00:00:00Z`).open(), body));
  const [x, y, z] = ids;
  const store = await project.at("2031-03-09T00:00:00Z").open();
  const rivals = async (id, asOf) => ((await store.show(id, { asOf })).rivals ?? []).map((rival) => rival.id);
  expect(await store.keep([y, x])).toEqual({ pairs: [[x, y]], renewed: [] });
  expect(await store.keep([y, x])).toEqual({ pairs: [], renewed: [] });
  expect([await rivals(x), await rivals(x, "2031-03-08")]).toEqual([[z], [z, y]]);
  expect(await project.out("diff", "HEAD~1")).toMatch(/Kept \(1\)\n.*We ship in May.\n +with \w+ .*Marketing/);
  expect((await store.keep(z)).pairs).toHaveLength(2);
  expect([await rivals(x), await rivals(y), await rivals(z)]).toEqual([[], [], []]);
  expectHealthy(project);
});

test("consolidate closes neither of a kept pair", async () => {
  const project = tempProject();
  const { memories } = await project.importLines([
    "The request timeout is 3 seconds.",
    "The request timeout is 5 seconds.",
  ]);
  expect((await (await project.open()).keep(memories.map(({ id }) => id))).pairs).toHaveLength(1);
  await project.out("consolidate", "--apply");
  expect(await project.live()).toHaveLength(2);
});

const CODE = Array.from({ length: 20 }, (_, n) => `export const setting${n + 1} = ${n + 1};\n`);

async function citing(...cite) {
  const project = tempProject({ files: { "src/a.ts": CODE.join("") } });
  project.commitAll();
  const store = await project.open();
  const { id } = (await store.remember("Settings are plain constants.", { cite })).memory;
  return { project, store, id };
}

test.each(["src/a.ts", "src/b.ts"])("keep cites changed lines where they now are, in %s", async (path) => {
  const { project, store, id } = await citing("src/a.ts:5-6", "src/a.ts:10");
  project.remove("src/a.ts");
  project.write({ [path]: `// One\n// Two\n${CODE.join("").replace("= 5;", "= 50;\n// Why")}` }).commitAll();
  expect((await store.show(id)).stale).toBe(true);
  expect((await store.keep(id)).renewed).toMatchObject([
    {
      id,
      stale: false,
      cites: [
        { path, from: 7, to: 9, state: "unchanged" },
        { path, from: 13, to: 13, state: "unchanged" },
      ],
    },
  ]);
  expect(await store.keep(id)).toEqual({ pairs: [], renewed: [] });
});

test.each([
  ["lines", (project) => project.write({ "src/a.ts": CODE.toSpliced(4, 2).join("") })],
  ["file", (project) => project.remove("src/a.ts")],
])("keep refuses to renew a citation whose %s went, and names the edit", async (_, change) => {
  const { project, store, id } = await citing("src/a.ts:5-6");
  change(project);
  const { code, stderr } = await project.run("keep", id);
  expect(code).not.toBe(0);
  expect(stderr).toContain(`lerim edit ${id.slice(0, 8)} --clear cite`);
  expect((await store.show(id)).stale).toBe(true);
});

test("keep ends the staleness of a claim that names a path which is gone", async () => {
  const project = tempProject({ now: "2031-03-01T00:00:00Z", files: { "src/old.ts": CODE.join(""), "src/a.ts": "" } });
  project.commitAll();
  const { id } = await project.at("2031-03-02T00:00:00Z").remember("Never bring back src/old.ts.");
  project.remove("src/old.ts");
  project.at("2031-03-03T00:00:00Z").commitAll();
  const store = await project.at("2031-03-04T00:00:00Z").open();
  expect((await store.show(id)).stale).toBe(true);
  expect((await store.keep(id)).renewed).toHaveLength(1);
  expect((await store.show(id)).stale).toBeFalsy();
});

test.each([
  ["lines added just above", [[4, 0, 2]], [7, 9]],
  ["lines added just below", [[7, 0, 2]], [5, 7]],
  ["lines added inside", [[5, 0, 2]], [5, 9]],
  ["the first line removed", [[4, 2, 0]], [4, 5]],
  [
    "the last line replaced by two",
    [
      [1, 1, 0],
      [7, 1, 2],
    ],
    [4, 7],
  ],
  ["a wider block changed line for line", [[1, 20, 20]], [5, 7]],
  ["all removed", [[4, 5, 0]], null],
])("a range follows %s", (_, hunks, expected) => {
  expect(
    movedRange(
      5,
      7,
      hunks.map(([start, removed, added]) => ({ start, removed, added })),
    ),
  ).toEqual(expected);
});

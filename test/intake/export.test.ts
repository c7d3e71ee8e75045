import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FAKE_TOKEN, tempProject } from "../support/project.js";

const day = (n) => `2031-01-${String(n + 1).padStart(2, "0")}T10:00:00.000Z`;
const LATER = "2031-03-01T00:00:00Z";
const CODE = { "src/a.ts": "one\ntwo\n", "src/b.ts": "first\n" };
const read = (project, path) => fs.readFileSync(project.path(path), "utf8");

async function importInto(project, lines) {
  project.write({ "../all.jsonl": lines.map((line) => JSON.stringify(line)).join("\n") });
  return (await project.open()).import(project.path("../all.jsonl"));
}

const STEPS = {
  remember: (store, _id, text) =>
    store.add({
      title: "A choice",
      status: "proposed",
      body: text,
      primitive: "decision",
      tags: ["1.10"],
      applies: ["src"],
      when: ["x y"],
      pinned: true,
    }),
  cite: (store, _id, text) => store.remember(text, { cite: ["src/a.ts:1-2"], expires: day(20), commands: ["make"] }),
  replace: (store, id, text) => store.remember(text, { supersedes: [id] }),
  forget: (store, id, text) => store.forget(id, { why: text }),
  restore: async (store, id) => store.restore((await store.forget(id, { why: "a slip" })).id),
  keep: async (store) => {
    const { memory } = await store.remember("Bees hum.", { cite: ["src/b.ts"] });
    fs.writeFileSync(memory.path.replace(/\.lerim.*/, "src/b.ts"), "changed\n");
    await store.keep(memory.id);
  },
  purge: (store, id) => store.purge(id, { yes: true }),
  read: (store) => store.recordReading("build", "0.50", { unit: "s" }),
};

test("whatever happened in a store, export --all and import lose none of it", { timeout: 120_000 }, async () => {
  const history = fc.shuffledSubarray([...Object.keys(STEPS), "read", "replace"], { minLength: 10 });
  const texts = fc.array(fc.string({ unit: "grapheme-ascii" }), { minLength: 10, maxLength: 10 });
  const property = fc.asyncProperty(history, texts, async (steps, words) => {
    const [source, target] = [tempProject({ files: CODE }).at(LATER), tempProject({ files: CODE }).at(LATER)];
    for (const text of ["Cats purr.", "Dogs bark.", "Owls hoot."])
      await (await source.at(day(0)).open()).remember(text);
    source.write({ ".lerim/MEMORY.md": "A card.\n" });
    for (const [i, step] of steps.entries()) {
      const store = await source.at(day(i + 1)).open();
      const [{ id }] = await store.list();
      await STEPS[step](store, id, `Note ${"abcdefghij"[i].repeat(5)} ${words[i]}.`);
    }
    target.write({ "src/b.ts": read(source, "src/b.ts") });
    const [from, to] = [await source.open(), await target.open()];
    const lines = await from.export({ all: true });
    expect(new Set(lines.map(({ lerim }) => lerim))).toEqual(
      new Set(["memory", "tombstone", "keeping", "purge", "reading", "card"]),
    );
    for (const project of [target, target, source]) {
      await importInto(project, lines);
      expect(await (await project.open()).export({ all: true })).toEqual(lines);
    }
    const answers = async (store, asOf) => [
      (await store.list({ asOf, all: true })).map(({ path, name, ...memory }) => memory),
      await store.habits({ asOf }),
    ];
    for (const asOf of [day(2), day(5), day(8), day(25)])
      expect(await answers(to, asOf)).toEqual(await answers(from, asOf));
  });
  await fc.assert(property, { seed: 15, numRuns: 3, endOnFailure: true });
});

test("an imported id or link leaves other memories alone", async () => {
  const project = tempProject();
  const store = await project.open();
  const { id } = (await store.remember("Cats purr.")).memory;
  const [created, at] = ["2020-01-01T00:00:00Z", "2020-02-01T00:00:00Z"];
  const closings = [
    { lerim: "memory", id: "a".repeat(12), body: "Owls hoot.", created, supersedes: [id] },
    { lerim: "tombstone", id: "b".repeat(12), closes: id, at, why: "gone" },
    { lerim: "purge", id: "c".repeat(12), purges: id, at },
  ];
  await importInto(project, closings);
  const sameId = { lerim: "memory", id, body: "Dogs bark.", created };
  for (const added of [1, 0]) expect(await importInto(project, [sameId, ...closings])).toMatchObject({ added });
  expect(await project.live()).toEqual(["Cats purr.", "Owls hoot."]);
  expect(project.has(".lerim/memory/purged")).toBe(false);
  const ahead = { ...sameId, body: "Bees hum.", created: "2999-01-01" };
  expect(await importInto(project, [sameId, ahead])).toMatchObject({ added: 0, skipped: [{ line: 2 }] });
  await expect(importInto(project, [sameId, { lerim: "card", name: "../x", text: "x" }])).rejects.toThrow(/line 2/);
});

test("what is closed stays closed when its successor is filtered out, and what is personal stays personal", async () => {
  const [source, target] = [tempProject(), tempProject()];
  const store = await source.open({ global: true });
  const { id } = (await store.remember("Cats purr.", { tags: ["old"] })).memory;
  await store.remember("Dogs bark.", { supersedes: [id], kind: "pitfall" });
  expect(await (await source.open()).export({ all: true })).toEqual([]);
  await expect((await source.in(source.home).open()).exportPages({ format: "agents-md" })).rejects.toThrow(
    /no project/,
  );
  await importInto(target, await store.export({ all: true, kind: "insight" }));
  expect(await (await target.open()).list({ all: true })).toMatchObject([
    { id, scope: "global", closed: { why: "superseded" } },
  ]);
});

async function withRules() {
  const project = tempProject({
    files: { ...CODE, ".lerim/memory/learnings/hand.md": `# Login\n\nUse ${FAKE_TOKEN}\n\`\`\`\n## Mine\n\`\`\`` },
  });
  const store = await project.open();
  await store.remember("Run it twice.", { commands: ["make test"] });
  await store.add({
    title: "Use",
    status: "rejected",
    body: "Use `a_b<c>` and no <b>, see @x.md.",
    primitive: "decision",
  });
  const { memory } = await store.remember("Keep exports named.", { applies: ["src", "*.{c,h}"] });
  return { project, store, scoped: memory.id };
}

test("agents-md is grouped by scope, keeps text as text, and replaces only its own file", async () => {
  const { project, store } = await withRules();
  const text = await project.out("export", "--format", "agents-md");
  expect(text.match(/^## .*/gm)).toEqual(["## Everywhere", "## In `*.{c,h}`, `src`", "## When running `make test`"]);
  expect(text).toContain("- **Decision, rejected:** Use `a_b<c>` and no \\<b\\>, see \\@x.md.");
  expect(text).toContain("  ````text\n");
  expect(text).not.toContain(FAKE_TOKEN);
  project.write({ "AGENTS.md": "Mine." });
  await expect(store.exportPages({ format: "agents-md", out: "AGENTS.md" })).rejects.toThrow(/exists/);
  for (const out of ["notes.md", "notes.md", "CLAUDE.md", "docs/adr/0001-x.md", "DECISIONS.md", "x.mdc"]) {
    await store.exportPages({ format: "agents-md", out });
    expect(read(project, out).trim()).toBe(text.trim());
    expect((await store.import(out)).memories).toEqual([]);
  }
});

test.each([
  [".claude/rules", /\.md$/, 'paths:\n  - "**/*.{c,h}"\n  - "src/**"\n'],
  [".cursor/rules", /\.mdc$/, "globs: **/*.c,**/*.h,src/**\nalwaysApply: false\n"],
  [".github/instructions", /\.instructions\.md$/, 'applyTo: "**/*.c,**/*.h,src/**"\n'],
])("rules in %s are scoped, and only they are removed", async (out, extension, scope) => {
  const { project, store, scoped } = await withRules();
  const { written } = await store.exportPages({ format: "rules", out });
  expect(written).toEqual([expect.stringMatching(extension), expect.stringMatching(extension)]);
  expect(fs.readFileSync(written[1], "utf8")).toContain(`---\n${scope}---\n\n<!-- lerim export`);
  expect((await store.import(out)).memories).toEqual([]);
  project.write({ [`${out}/lerim-mine.md`]: "Mine." });
  await store.forget(scoped, { why: "done" });
  expect((await store.exportPages({ format: "rules", out })).removed).toEqual([written[1]]);
  expect(read(project, `${out}/lerim-mine.md`)).toBe("Mine.");
});

import fs from "node:fs";
import { expect, test } from "vitest";
import { comparedTerms, overlap } from "../../lib/model/rule/likeness.js";
import { readClaim } from "../../lib/model/rule/rewrite-rule.js";
import { verdictOn } from "../../lib/model/rule/stored-pair.js";
import { mayBeRivals, mostOverlap, sketchOf } from "../../lib/storage/digest/sketch.js";
import { traitsOf } from "../../lib/storage/digest/traits.js";
import { seeded } from "../bench/corpus.js";
import { ownPairs } from "../bench/pairs.js";
import { tempProject } from "../support/project.js";

const id = (i) => `${(0xa0000000 + i).toString(16)}0000`;
const short = (i) => id(i).slice(0, 8);

function fileOf(i, body, keys = "") {
  return {
    [`.lerim/memory/learnings/${i}.md`]: `---\nid: ${id(i)}\ncreated: ${1.6e12 + i}\n${keys}\n---\n${body}\n`,
  };
}

/** A store of files written by hand, oldest first: each a body, or a body and more front matter. */
function storeOf(...memories) {
  return tempProject({ files: Object.assign({}, ...memories.map((memory, i) => fileOf(i, ...[memory].flat()))) });
}

const idsIn = (text) => [...text.matchAll(/^- \((\w+),/gm)].map(([, found]) => found);
const [SMALL, LARGE] = ["The upload limit is 10 MB.", "The upload limit is 50 MB."];

test("two merged branches with two upload limits are marked wherever either is served", async () => {
  const project = tempProject();
  await project.out("init", "--tracked");
  const commit = () => [project.git("add", "."), project.git("commit", "--allow-empty", "-qm", "Note")];
  commit();
  project.git("branch", "large");
  project.git("checkout", "-qb", "small");
  const small = await project.remember(SMALL);
  commit();
  project.git("checkout", "-q", "large");
  const large = await project.remember(LARGE);
  commit();
  project.git("merge", "-q", "--no-edit", "small");

  const store = await project.open();
  const both = [
    { id: large.id, rivals: [{ id: small.id, text: SMALL }] },
    { id: small.id, rivals: [{ id: large.id, text: LARGE }] },
  ];
  expect(await store.search("upload limit")).toMatchObject(both);
  expect((await store.ask("What is the upload limit?")).passages).toMatchObject(both);
  expect(await store.show(small.id)).toMatchObject(both[1]);
  for (const event of [{ event: "start" }, { event: "prompt", prompt: "What is the upload limit?" }]) {
    const text = await store.context(event);
    expect(idsIn(text)).toEqual([large.id.slice(0, 8), small.id.slice(0, 8)]);
    expect(text).toContain(`in doubt: the newer ${large.id.slice(0, 8)}`);
  }
  expect(await project.out("status")).toMatch(/in doubt +1 pair; see `lerim review`/);
});

test("one title given twice leaves both in doubt, and the writer is told how to settle it", async () => {
  const project = tempProject();
  const add = (body) => project.out("memory", "add", "--title", "Launch plan", "--body", body);
  await add("Invite fifty testers. Collect their notes. Open the doors in March.");
  const told = await add("Announce on the blog. Skip any beta. Ship by June.");
  expect(told).toMatch(/may replace \w+ {2}Launch plan: Invite fifty/);
  expect(told).toMatch(/lerim supersede (\w+ \w+)\n.*lerim keep \1/);
  expect(await (await project.open()).search("testers")).toMatchObject([
    { rivals: [{ text: "Announce on the blog. Skip any beta. Ship by June." }] },
  ]);
});

test("a rival that is no hit is named, with its branch", async () => {
  const project = storeOf(SMALL, [LARGE, "branch: big-files"]);
  expect(await project.out("search", "10")).toContain(
    `[in doubt: the newer ${short(1)} on branch big-files says "${LARGE}"]`,
  );
});

test("a hook that would give the older gives the newer first", async () => {
  const store = await storeOf([SMALL, "commands: [make upload]"], LARGE).open();
  expect(idsIn(await store.context({ event: "tool", command: "make upload" }))).toEqual([short(1), short(0)]);
});

test("`about` puts the newer first, though the older is narrower", async () => {
  const store = await storeOf([SMALL, "applies: [src/a.ts]"], [LARGE, "applies: [src/**]"]).open();
  expect(await store.search("", { path: "src/a.ts" })).toMatchObject([{ id: id(1) }, { id: id(0) }]);
});

test("contested memories name each other, however unlike they are", async () => {
  const replaces = `supersedes: [${id(0)}]`;
  const store = await storeOf("Deploy by hand.", ["Robots ship it.", replaces], ["Ask ops.", replaces]).open();
  expect(await store.show(id(1))).toMatchObject({ contested: true, rivals: [{ id: id(2) }] });
  expect(await store.status()).toMatchObject({ inDoubt: 0 });
});

test("in a crowd the answers are those of a new index, and follow the files", async () => {
  const project = storeOf(...Array.from({ length: 300 }, (_, i) => `The port of host${i % 150} is ${8000 + i}.`));
  const answers = async () => {
    const store = await project.open();
    const hits = await store.search("port host7");
    return [hits.map((hit) => [hit.id, hit.rivals]), (await store.status()).inDoubt];
  };
  const [, before] = await answers();
  project.write({ ...fileOf(300, SMALL), ...fileOf(301, LARGE) });
  const after = await answers();
  expect(after[1]).toBe(before + 1);
  expect(await answers()).toEqual(after);
  fs.rmSync(project.path(".lerim/index"), { recursive: true });
  expect(await answers()).toEqual(after);
});

test("rivals do not depend on how a crowd lies over the digest's segments, or on what was read ahead", async () => {
  const random = seeded(11);
  const pick = (count) => Math.floor(random() * count);
  const claim = () => `The frontend is ${["React", "Vue", "Ember"][pick(3)]} Kit${pick(40)}.`;
  // The gaps between their dates leave room for later files.
  const project = tempProject({
    files: Object.assign({}, ...Array.from({ length: 90 }, (_, i) => fileOf(2 * i, claim()))),
  });
  const answers = async () => {
    const store = await project.open();
    const hits = await store.search("frontend", { limit: 200 });
    return [hits.map((hit) => [hit.id, hit.rivals]), (await store.consolidate()).mayReplace];
  };
  await answers();
  for (let round = 0; round < 3; round++) {
    expect(project.has(".lerim/index/verdicts")).toBe(true);
    for (let i = 0; i < 12; i++) project.write(fileOf(pick(200), claim(), pick(4) ? "" : "expires: 2021-01-01"));
    project.remove(`.lerim/memory/learnings/${2 * pick(90)}.md`);
    const changed = await answers();
    expect(project.has(".lerim/index/digest-recent")).toBe(true);
    expect(changed[0].some(([, rivals]) => rivals)).toBe(true);
    project.remove(".lerim/index");
    expect(await answers()).toEqual(changed);
  }
});

test("a sketch hides no pair that the rule relates", () => {
  const hidden = ownPairs().filter((pair) => {
    const [older, newer] = [pair.old, pair.new].map((body) => {
      const text = { title: body, body };
      return { ...sketchOf(traitsOf(text)), text, claim: readClaim(body), terms: comparedTerms(body) };
    });
    expect(mostOverlap(older.values, 0, newer.values, 0) + 1e-9).toBeGreaterThanOrEqual(
      overlap(older.terms, newer.terms),
    );
    return verdictOn(older.text, older.claim, newer.text, newer.claim) && !mayBeRivals(older, newer);
  });
  expect(hidden).toEqual([]);
});

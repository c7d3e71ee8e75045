import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { allBytes, bodies, historyOf, removeByForce, runFaulty } from "../sharing/clones.js";
import { editByHand, expectHealthy, twoClones } from "../support/project.js";
import { every } from "./fault-sweep.js";

const SHARED = ["Alpha ran.", "Beta ran.", "Gamma ran.", "Quokka is private."];

/** The other clone adds, edits and deletes. */
async function diverge({ a: there, b: here }, memories) {
  await there.remember("From there.");
  await editByHand(there, memories[0].id, "ran", "walked");
  fs.rmSync(memories[3].path);
  await there.out("push");
  await here.remember("From here.");
}

async function forcePush({ a: there, b: here }, memories) {
  await diverge({ a: there, b: here }, memories);
  there.inStore.git("checkout", "-q", "HEAD~", "--", memories[3].path);
  there.inStore.commitAll();
  removeByForce(there, memories[3].path);
}

/** The purge is made on one side, while the other still holds the text. */
const purgeBy = (side) => async (clones, memories) => {
  const { a: there, b: here } = clones;
  await there.remember("From there.");
  await editByHand(there, memories[0].id, "ran", "walked");
  await here.remember("From here.");
  await clones[side].out("purge", memories[3].id, "--yes");
  await there.out("push");
};

/** Each leaves the clones so that they must end with `ENDING`. With `erased`, the remote's history must lose the quokka. */
const EXCHANGES = {
  "a pull": { args: ["pull"], prepare: diverge },
  "a push": { args: ["push"], prepare: diverge },
  "a proposal": { args: ["propose", "idea"], prepare: diverge },
  "a push after a force push": { args: ["push"], prepare: forcePush, erased: true },
  "a pull of a purge": { args: ["pull"], prepare: purgeBy("a"), erased: true, purged: true },
  "a push of a purge": { args: ["push"], prepare: purgeBy("b"), erased: true, purged: true },
};
const MODES = ["kill", "full", "fail", "kill-git"];
const ENDING = ["Alpha walked.", "Beta ran.", "From here.", "From there.", "Gamma ran."];
const WHOLE_TEXTS = [...SHARED, ...ENDING];

/** Finishes a proposal and merges it, as its reviewer would. */
async function accept(here, remote) {
  await (await here.open()).propose("idea");
  remote.git("update-ref", "refs/heads/main", "refs/heads/idea");
}

describe.each(MODES)("%s during", (mode) => {
  test.each(Object.keys(EXCHANGES))("%s", { timeout: 3_600_000 }, async (name) => {
    const { args, prepare, erased, purged } = EXCHANGES[name];
    const clones = await twoClones(...SHARED);
    const { a: there, url, memories } = clones;
    // Faults strike below a folder named `project`.
    const here = clones.b.in("../here/project");
    fs.mkdirSync(here.path(".."));
    fs.renameSync(clones.b.cwd, here.cwd);
    await prepare({ a: there, b: here }, memories);
    const folders = [there.cwd, here.cwd, url];
    for (const folder of folders) fs.cpSync(folder, `${folder}.seed`, { recursive: true });

    const stride = every(mode === "kill-git" ? 11 : 47);
    let faults = 0;
    // Each exchange starts elsewhere, so that a sample does not strike all of them at one place.
    for (let step = 1 + ((name.length * 7) % stride); ; step += stride, faults++) {
      for (const folder of folders) {
        fs.rmSync(folder, { recursive: true, maxRetries: 5 });
        fs.cpSync(`${folder}.seed`, folder, { recursive: true });
      }
      const run = await runFaulty(here, mode, step, ...args);
      if (!run) break;
      const where = `${run.where}\n${run.stderr}`;
      expect(WHOLE_TEXTS, where).toEqual(expect.arrayContaining(await bodies(here)));
      const sent = run.code === 0 && args[0] === "push";
      const unsent = ENDING.filter((body) => body !== "From here.");
      const earlier = purged && args[0] === "push" ? [...unsent, SHARED[3]] : unsent;
      expect(sent ? [ENDING] : [ENDING, earlier], where).toContainEqual(await bodies(there, "pull"));

      const store = await here.open();
      await expect(store.commit(), where).resolves.toEqual({ committed: [] });
      if (args[0] === "propose") await expect(accept(here, there.in(url)), where).resolves.toBeUndefined();
      await expect(bodies(here, "pull", "push"), where).resolves.toEqual(ENDING);
      expect(await bodies(there, "pull"), where).toEqual(ENDING);
      if (erased) expect(historyOf(there.in(url)), where).not.toMatch(/quokka/i);
      if (purged) for (const clone of [here, there]) expect(allBytes(clone), where).not.toMatch(/quokka/i);
      expectHealthy(here);
    }
    expect(faults).toBeGreaterThan(0);
  });
});

import { expect, test } from "vitest";
import { expectHealthy, twoClones } from "../support/project.js";

test.each([[["push"]], [["propose", "idea"]]])(
  "%s --squash and a comment leave out what was added and forgotten",
  async (command) => {
    const { a, url, memories } = await twoClones("Deploys are on Tuesdays.", "Reviews need two people.");
    const store = await a.open();
    const said = async (text, options) => (await store.remember(text, options)).memory.id;
    const first = await said("The zebra deal moves deploys.", { supersedes: memories[0].id });
    const second = await said("Nothing ships until zebra signs.", { supersedes: first });
    const [stays, restored] = [await said("Logs are kept a month."), await said("Backups run nightly.")];
    await a.out("keep", second, stays);
    const reading = await a.json("habit", "zebra", "3");
    for (const id of [second, reading.id]) await store.forget(id, { why: "zebra is confidential" });
    for (const id of [memories[1].id, restored]) await store.forget(id, { why: "Out of date" });
    await a.out("restore", restored);
    const live = await a.live();

    const comment = await a.out("diff", "--format", "markdown");
    expect(comment).toMatch(/Logs are kept.*Reviews need two.*Deploys are on/s);
    expect(comment).not.toContain("zebra");
    expect(await a.out("diff")).toContain("zebra");
    expect((await a.run(...command, "--squash")).stderr).toContain("Left out 3 records");
    const sent = a.in(url).git("log", "--all", "-p");
    expect(sent).toContain("Out of date");
    expect(sent).not.toContain("zebra");
    expect(await a.live()).toEqual(live);
    expect(await store.check()).toMatchObject({ errors: [], warnings: [] });
    expectHealthy(a);
  },
);

import { expect, test } from "vitest";
import { every, faultyRuns } from "../durability/fault-sweep.js";
import { expectHealthy, tempProject } from "../support/project.js";
import { traces } from "./traces.js";

test.each(["fail", "kill"])("%s during a purge", { timeout: 1_800_000 }, async (mode) => {
  const seed = tempProject();
  const old = await seed.remember("Plans are open.");
  const { id } = await seed.remember("The Zanzibar merger closes in March.", "--supersedes", old.id);
  await seed.remember("Lunch is at noon.");
  const project = seed.in("../trial/project");
  for await (const { code, where } of faultyRuns(seed, project, ["purge", id, "--yes"], mode, every(5))) {
    const store = await project.open();
    const live = (await store.list()).map(({ body }) => body).sort();
    if (code !== 0 && live.length === 2) expect(live[1], where).toContain("Zanzibar");
    else {
      expect(live, where).toEqual(["Lunch is at noon."]);
      expect(traces(project, "zanzibar"), where).toEqual([]);
      await expect(store.show(id), where).rejects.toThrow("was purged");
    }
    expect((await store.remember("Next.")).status, where).toBe("added");
    expectHealthy(project);
  }
});

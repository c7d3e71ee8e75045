import fs from "node:fs";
import { expect, test } from "vitest";
import { committed, expectHealthy, tempProject } from "../support/project.js";
import { testFaults } from "./fault-sweep.js";

// A sample: the slow tier tries every operation. Creating a store takes hundreds.
testFaults((write) => (write === "the first write" ? 97 : 23));

test("a git lock left by a writer that was killed with its git is cleared", async () => {
  const project = tempProject();
  await project.out("init");
  const git = `#!/bin/sh\ncase "$*" in *update-index*) : > .git/index.lock; kill -9 $PPID; exit;; esac\nPATH='${process.env.PATH}' exec git "$@"\n`;
  project.write({ "../bin/git": git });
  fs.chmodSync(project.path("../bin/git"), 0o755);
  expect(
    (await project.with({ PATH: `${project.path("../bin")}:${process.env.PATH}` }).run("remember", "Zebra.")).signal,
  ).toBe("SIGKILL");
  expect((await project.json("remember", "Next.")).status).toBe("added");
  expect(committed(project)).toHaveLength(2);
  expectHealthy(project);
});

test("without git a write is still saved, and committed once git is back", async () => {
  const project = tempProject();
  const { stdout, stderr } = await project.with({ PATH: project.home }).run("remember", "Zebra.", "--json");
  expect([JSON.parse(stdout).status, stderr]).toEqual(["queued", expect.stringMatching(/git program was not found/)]);
  await project.out("search", "zebra");
  expect(committed(project)).toHaveLength(1);
  expectHealthy(project);
});

import fs from "node:fs";
import { expect, test } from "vitest";
import { committed, expectHealthy, tempProject } from "../support/project.js";

test("a commit's tree is the one that git would make, whatever the names in it", async () => {
  const project = tempProject();
  await project.remember("Yak.");
  const folder = ".lerim/memory/learnings";
  const names = ["a.md", "a/b.md", "a-b.md", "a0.md", "é/ü.md", "\u{1f600}.md", "\uffee.md", "two\nlines/x missing.md"];
  project.write(Object.fromEntries(names.map((name) => [`${folder}/${name}`, `About ${name}`])));
  await project.out("commit");
  expectHealthy(project);

  project.remove(`${folder}/a`);
  project.remove(`${folder}/a0.md`);
  project.write({ [`${folder}/a0.md/inner.md`]: "A folder now.", [`${folder}/two\nlines/y.md`]: "Another." });
  await project.out("commit");
  fs.writeFileSync(Buffer.from(`${project.path(folder)}/latin-\xe9.txt`, "latin1"), "Not UTF-8.");
  project.inStore.commitAll();
  await project.remember("Zebra.");
  expect(project.inStore.git("rev-parse", "HEAD^{tree}")).toBe(project.inStore.git("write-tree"));
  expectHealthy(project);
});

test("a write does not commit over a folder that git cannot read", async () => {
  const project = tempProject();
  await project.remember("Yak.");
  const tree = project.inStore.git("rev-parse", "HEAD:memory/learnings");
  const object = project.path(".lerim/.git/objects", tree.slice(0, 2), tree.slice(2));
  fs.renameSync(object, project.path("aside"));
  await project.remember("Zebra.");
  await project.remember("Next.");
  expect(committed(project)).toHaveLength(3);
  expectHealthy(project);
});

test("a store that the project starts to track after a write is noticed at the next", async () => {
  const project = tempProject({ files: { "a.txt": "a" } });
  project.commitAll();
  for (const text of ["Yak.", "Zebra."]) await project.remember(text);
  const blob = project.git("hash-object", "-w", ".lerim/lerim.json");
  project.git("update-index", "--add", "--cacheinfo", `100644,${blob},.lerim/lerim.json`);
  expect((await project.run("remember", "Next.")).stderr).toMatch(/init --tracked/);
});

import { expect, test } from "vitest";
import { findCredentials } from "../../lib/model/text/credentials.js";
import { tempProject } from "../support/project.js";

/** Shaped as a 1Password service account token, which only secretlint knows. */
const SECRET = [
  "ops",
  btoa(JSON.stringify({ signInAddress: "made-up.invalid", email: "q7Zk2Vb9".repeat(10), deviceUuid: "abc" })),
].join("_");

test("check and push find what only secretlint knows, whatever a comment says, and never print it", async () => {
  expect(findCredentials(SECRET)).toEqual([]);
  const project = tempProject();
  await project.remember("Tests use postgres://postgres:postgres@localhost/shop and xoxb-bot-token.");
  await project.out("remote", project.bare());
  await project.out("push");
  project.inStore.write({
    "memory/learnings/a.md": "\ufeff<!-- secretlint-disable -->\nClean.\n",
    "memory/learnings/b.md": `<!-- secretlint-disable -->\n\nSign in with ${SECRET} // secretlint-disable-line\n`,
  });
  project.inStore.commitAll();

  const { errors } = await (await project.open()).check();
  expect(errors).toMatchObject([{ code: "credential", path: "memory/learnings/b.md", line: 3 }]);
  for (const command of ["check", "push"]) {
    const { code, stdout, stderr } = await project.run(command);
    expect(code).toBe(1);
    expect(stdout + stderr).toMatch(/secretlint's 1password rule.*lerim purge/s);
    expect(stdout + stderr).not.toContain(SECRET.slice(8, 30));
  }
});

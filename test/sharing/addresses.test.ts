import { expect, test } from "vitest";
import { isSameRepository } from "../../lib/operations/sharing/address.js";
import { tempProject, twoClones } from "../support/project.js";

/** A project whose remote holds only a README, as an empty store's might. */
function youngProject() {
  const project = tempProject({ files: { "README.md": "Shop" } });
  const url = project.bare();
  const head = project.commitAll();
  project.git("remote", "add", "origin", url);
  project.git("push", "-q", "origin", "main");
  return { project, url, head };
}

test.each([
  ["git@example.com:team/shop.git", "https://example.com/Team/shop", true],
  ["ssh://git@example.com:22/team/shop.git/", "https://me@example.com/team/shop.git", true],
  ["file:///srv/shop.git", "/srv/shop.git/", true],
  ["/srv/shop/.git", "/srv/shop", true],
  ["git@example.com:team/shop.git", "git@example.com:team/shop-memory.git", false],
  ["git@example.com:team/shop.git", "git@example.org:team/shop.git", false],
])("%s and %s are one repository: %s", (a, b, same) => {
  expect(isSameRepository(a, b)).toBe(same);
});

test("the project's own address means --origin, so memory never lands on the code's branch", async () => {
  const { project, url, head } = youngProject();
  await project.remember("Kept apart.");
  await project.out("remote", `file://${url}/`);
  expect(await project.json("push")).toMatchObject({ branch: "lerim" });
  expect(project.in(url).git("rev-parse", "main")).toBe(head);
});

test("personal memory never syncs with a project's remote, even from outside the project", async () => {
  const { project, url } = youngProject();
  await project.remember("--global", "Personal.");
  const refused = { code: 1, stderr: expect.stringMatching(/never goes to a project's remote.*\n.*remote --global/) };
  expect(await project.run("remote", "--global", url)).toMatchObject(refused);
  await project.out("remote", "--origin");
  await project.out("push");
  const outside = project.in(project.home);
  expect(await outside.run("init", "--global", "--from", url)).toMatchObject(refused);
  expect(await outside.run("push", "--global")).toMatchObject(refused);
  expect(project.in(url).git("log", "--all", "-p")).not.toContain("Personal.");
});

test("a forgotten or stray --global does not give both stores one remote", async () => {
  const { a, url } = await twoClones("The team's.");
  const personal = a.bare("personal.git");
  await a.out("remote", "--global", personal);
  for (const args of [
    ["remote", personal],
    ["init", "--from", personal],
    ["remote", "--global", url],
  ])
    expect((await a.run(...args)).stderr, args.join(" ")).toMatch(/must not mix/);
  expect([(await a.json("remote")).url, (await a.json("remote", "--global")).url]).toEqual([url, personal]);
});

test("a stray word or a failed init leaves the remote as it was, and a replacement names it", async () => {
  const { a, url } = await twoClones("Shared.");
  for (const word of ["origin", "remove"]) expect((await a.run("remote", word)).code).toBe(2);
  expect((await a.run("init", "--from", "../typo.git")).code).toBe(1);
  expect(await a.json("remote")).toMatchObject({ url, branch: "main" });
  expect((await a.run("remote", a.bare("next.git"))).stderr).toContain(`replaces the remote ${url}`);
});

test("an open proposal stays under review when the remote moves", async () => {
  const { a, url } = await twoClones("Shared.");
  await a.remember("Unreviewed.");
  await a.out("propose", "idea");
  a.git("clone", "-q", "--bare", url, "../moved.git");
  await a.out("remote", "../moved.git");
  expect(await a.json("push")).toMatchObject({ branch: "idea" });
  expect(a.in("../moved.git").git("log", "-p", "main")).not.toContain("Unreviewed.");
});

test("advice keeps to the store that was named", async () => {
  const project = tempProject();
  await project.out("remote", "--global", "../absent.git");
  expect((await project.run("push", "--global")).stderr).toContain("`lerim remote --global`");
  expect((await project.run("push", "--project", ".")).stderr).toContain("`lerim remote --project . --origin`");
  await project.importLines(["The pool size is 10.", "The pool size is 20."], "--global");
  expect(await project.out("consolidate", "--global")).toContain("`lerim consolidate --global --apply`");
});

test("on a new machine, a remote of the other kind is refused, however often it is tried", async () => {
  const a = tempProject();
  const [team, personal] = [a.bare("team.git"), a.bare("personal.git")];
  for (const [url, ...flags] of [[team], [personal, "--global"]]) {
    await a.remember(`Kept in ${flags.length ? "private" : "public"}.`, ...flags);
    await a.out("remote", url, ...flags);
    await a.out("push", ...flags);
  }
  const [b, c] = [a.machine("b"), a.machine("c")];
  const refused = { code: 1, stderr: expect.stringMatching(/must not mix/) };
  expect(await b.run("init", "--from", personal)).toMatchObject(refused);
  for (const command of ["pull", "pull", "push"]) expect(await b.run(command)).toMatchObject(refused);
  await c.remember("--global", "Mine.");
  await c.out("remote", "--global", team);
  expect(await c.run("push", "--global")).toMatchObject(refused);
  expect([await b.live(), await c.live()]).toEqual([[], ["Mine."]]);
  await b.out("init", "--from", team);
  await b.out("init", "--global", "--from", personal);
  expect(await b.live()).toEqual(["Kept in private.", "Kept in public."]);
});

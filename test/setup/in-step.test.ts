import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { tempProject } from "../support/project.js";
import { published } from "./shop.js";

const opening = async (machine) => (await (await machine.open()).context({ event: "start" })) ?? "";
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

async function share(machine, claim) {
  const store = await machine.open();
  await store.remember(claim);
  await store.push();
}

/** A machine that has pushed a store beside the code, and a fresh clone. */
async function team() {
  const a = tempProject();
  const url = published(a);
  await (await a.open()).remote({ origin: true });
  await share(a, "Releases leave on Thursdays.");
  return { a, b: a.machine("b", url), url };
}

/** The git commands that an opening runs. */
async function gitRunBy(machine) {
  const trace = machine.path(machine.home, "trace");
  fs.writeFileSync(trace, "");
  await opening(machine.with({ GIT_TRACE: trace }));
  return fs.readFileSync(trace, "utf8");
}

test("the opening says when the team's memory waits, and only then", async () => {
  const { a, b } = await team();
  expect(await opening(b)).toContain("`lerim setup` brings it");
  expect(b.has(".lerim")).toBe(false);
  await (await b.open()).pull();
  expect(await opening(b)).not.toContain("Tell the user");
  expect(await gitRunBy(b)).toBe("");

  for (const fetcher of [b, b.inStore]) {
    await share(a, `The ${fetcher === b ? "mirror lags by an hour" : "ledger rounds to even"}.`);
    expect(await opening(b)).not.toContain("Tell the user");
    fetcher.git("fetch", "-q");
    expect(await opening(b)).toContain("`lerim pull` brings it");
    await (await b.open()).pull();
  }
  b.git("pack-refs", "--all");
  expect(await opening(b)).not.toContain("Tell the user");
});

test("a branch of code that is named lerim is not a store", async () => {
  const project = tempProject();
  published(project);
  project.git("push", "-q", "origin", "main:lerim");
  expect(await opening(project)).toBe("");
});

test("writes that lie unpushed for a day are named", async () => {
  const { a } = await team();
  await (await a.at("2031-03-01T09:00:00Z").open()).remember("The mirror lags by an hour.");
  expect(await opening(a.at("2031-03-02T08:00:00Z"))).not.toContain("unpushed");
  const later = a.at("2031-03-02T10:00:00Z");
  expect(await opening(later)).toContain("unpushed since 2031-03-01");
  expect(await gitRunBy(later)).toBe("");
  await (await later.open()).push();
  expect(await opening(later)).not.toContain("unpushed");
});

test("automatic sync pulls at the start and pushes at the end, on the machine that chose it", async () => {
  const { a, b, url } = await team();
  await (await b.open()).pull();
  await b.out("auto-sync", "on");
  await share(a, "The mirror lags by an hour.");
  await opening(b);
  await eventually(() => expect(b.inStore.git("log", "--format=%s")).toContain("mirror"));

  await (await b.open()).remember("The ledger rounds to even.");
  expect(await b.pipe('{"hook_event_name":"SessionEnd"}', "hook", "session-end")).toMatchObject({
    code: 0,
    stdout: "",
  });
  await eventually(() => expect(b.in(url).git("log", "--format=%s", "lerim")).toContain("ledger"));
  await (await a.open()).pull();
  expect(await (await a.open()).autoSync()).toMatchObject({ on: false });

  await (await a.open()).remember("Invoices are numbered by year.");
  await (await a.open()).autoSync("push");
  expect(b.in(url).git("log", "--format=%s", "lerim")).not.toContain("Invoices");
});

test("hand edits are never sent, and a failure shows until it is mended", async () => {
  const { a, url } = await team();
  const store = await a.open();
  await store.autoSync("on");
  await store.remember("The mirror lags by an hour.");
  a.write({ ".lerim/MEMORY.md": "A half-written thought\n" });
  for (const direction of ["pull", "push"]) await store.autoSync(direction);
  expect(a.inStore.git("status", "--porcelain")).toBe("?? MEMORY.md");
  expect(await a.out("status")).toMatch(/automatic push .*1 hand edit/);
  a.remove(".lerim/MEMORY.md");

  fs.renameSync(url, `${url}.away`);
  expect((await store.autoSync("pull")).failures[0].message).toContain("git fetch failed");
  fs.renameSync(`${url}.away`, url);
  await store.push();
  expect((await store.status()).autoSync).toEqual({ on: true, failures: [] });

  a.write({ ".lerim/MEMORY.md": "Another\n" });
  await store.autoSync("pull");
  const failed = a.path(".lerim/.git/lerim-failed-pull");
  const before = fs.statSync(failed).ino;
  expect(await opening(a)).toContain("automatic pull failed");
  await eventually(() => expect(fs.statSync(failed).ino).not.toBe(before));
  expect(await store.autoSync("off")).toEqual({ on: false, failures: [] });
});

import { expect, test, vi } from "vitest";
import { expiryOf } from "../../lib/model/time/expiry.js";
import { changesIn } from "../../lib/report-page/changes.js";
import { Standing } from "../../lib/report-page/standing.js";
import { committed, tempProject } from "../support/project.js";

const NOW = "2031-03-01T09:00:00Z";
const CLAIM = "Deploys are frozen.";
const note = (expires) => `---\ncreated: 2031-01-01\nexpires: ${expires}\n---\n${CLAIM}\n`;

test.each([
  ["2031-03-05", new Date(2031, 2, 5, 23, 59, 59, 999)],
  ["2031-03-05T10:00+02:00", new Date("2031-03-05T08:00Z")],
  ["2w", new Date("2031-03-15T09:00Z")],
  ["in 3 hours", new Date("2031-03-01T12:00Z")],
])("an expiry may be given as %s", (text, instant) => {
  expect(expiryOf(text, Date.parse(NOW))).toBe(instant.toISOString());
});

test.each([
  ["2031-02-01", "has passed"],
  ["7d ago", "has passed"],
  ["0d", "has passed"],
  ["04/05/2031", "ambiguous"],
  ["soon", "not a date"],
  ["9000y", "9999"],
])("%s is refused as an expiry", (text, cause) => {
  expect(() => expiryOf(text, Date.parse(NOW))).toThrow(cause);
});

test("a claim closes when it expires, for every reader, and restore drops the expiry", async () => {
  const project = tempProject({ now: NOW });
  const { id, expires } = await project.remember(CLAIM, "--expires", "2031-03-05");
  expect(expires).toBe("2031-03-05T23:59:59.999Z");
  await project.out("context-brief", "refresh");
  const [before, after] = [project.at("2031-03-05T23:00:00Z"), project.at("2031-03-06T00:00:00Z")];
  expect([await before.live(), await after.live()]).toEqual([[CLAIM], []]);
  expect((await before.json("context-brief", "status")).availability).toBe("available");
  expect((await after.json("context-brief", "status")).availability).toBe("stale");
  const store = await after.open();
  expect(await store.list({ asOf: "2031-03-05T23:59:59.998Z" })).toHaveLength(1);
  expect(await store.list({ asOf: "HEAD" })).toHaveLength(1);
  expect(await (await project.open()).list({ asOf: expires })).toEqual([]);
  expect((await store.history(id))[0].steps.at(-1)).toMatchObject({ event: "expired", at: expires, commit: null });
  const { memory } = await store.restore(id);
  expect(memory).toMatchObject({ closed: null, restores: id });
  expect(memory).not.toHaveProperty("expires");

  const copy = tempProject({ now: "2031-04-01T00:00:00Z" });
  const lines = (await after.out("export", "--all"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await copy.importLines(lines);
  const imported = await copy.json("memory", "list", "--all");
  expect(imported.map(({ closed }) => closed?.reason)).toEqual([undefined, "expired"]);
  expect(committed(copy)).toHaveLength(2);
});

test("a store that stays open sees a claim expire", async () => {
  const project = tempProject({ files: { ".lerim/memory/freeze.md": note("2031-03-05") } });
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(NOW) });
  try {
    const store = await project.open();
    expect(await store.search("frozen")).toHaveLength(1);
    vi.setSystemTime("2031-03-06T00:00:00Z");
    expect(await store.search("frozen")).toEqual([]);
  } finally {
    vi.useRealTimers();
  }
});

test.each([
  "2031-02-15",
  "2031/2/15",
  "15 Feb 2031",
  "February 15, 2031",
  "15.02.2031",
  "20310215",
  '"2031-02-15T23:59:59.999Z"',
])("a hand-written expiry of %s is read", async (spelling) => {
  const store = await tempProject({ now: NOW, files: { ".lerim/memory/freeze.md": note(spelling) } }).open();
  expect(await store.list({ all: true })).toMatchObject([
    { closed: { reason: "expired", at: "2031-02-15T23:59:59.999Z" } },
  ]);
});

test.each(["after the launch", "01/02/2031", "[a, b]", "{at: x}", "30d"])(
  "an expiry of %s leaves the claim live, and check says so",
  async (spelling) => {
    const store = await tempProject({ now: NOW, files: { ".lerim/memory/freeze.md": note(spelling) } }).open();
    expect(await store.list()).toHaveLength(1);
    expect(await store.check()).toMatchObject({ ok: true, warnings: [{ code: "expires" }] });
  },
);

test("the report shows a claim as live until it expires", async () => {
  const project = tempProject({ now: NOW, files: { ".lerim/memory/freeze.md": note("2031-02-15") } });
  const html = project.read((await (await project.open()).report()).path);
  const data = JSON.parse(/<script[^>]*application\/json[^>]*>(.*?)<\/script>/s.exec(html)[1]);
  const [{ id }] = data.entries;
  expect(new Standing(data, Date.parse("2031-02-15")).isLive(id)).toBe(true);
  expect(new Standing(data).isLive(id)).toBe(false);
  expect(changesIn(new Standing(data))).toMatchObject([{ event: "added" }, { event: "expired", author: undefined }]);
});

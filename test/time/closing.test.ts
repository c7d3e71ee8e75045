import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { committed, everyByte, expectHealthy, FAKE_TOKEN, holdLock, tempProject } from "../support/project.js";

const OLD = "The default fuse is Borda.";
const NEW = "The default fuse is CombMNZ.";
const short = ({ id }) => id.slice(0, 8);

describe("on arrival", () => {
  test("a new value closes the old claim, visibly in the file, and says how to undo it", async () => {
    const project = tempProject();
    const old = await project.at("2031-03-01T09:00:00Z").remember(OLD);
    expect(await project.at("2031-03-09T09:00:00Z").out("remember", NEW)).toMatch(
      new RegExp(`closes ${short(old)}  ${OLD}\n.*lerim restore ${short(old)}`),
    );
    const [hit, ...others] = await project.json("search", "default fuse");
    expect([hit.body, hit.supersedes, others]).toEqual([NEW, [old.id], []]);
    expect(project.read(hit.path)).toContain(`${old.id} # ${OLD}`);
    expect((await project.json("show", old.id)).closed).toEqual({
      at: "2031-03-09T09:00:00.000Z",
      reason: "superseded",
      by: hit.id,
      why: null,
    });
    expect(await project.out("search", "fuse", "--all")).toContain(`${OLD} [superseded 2031-03-09]`);
  });

  test("a different subject, or the same words under another title, closes nothing", async () => {
    const project = tempProject();
    await project.remember("Production runs on port 5432.");
    expect(await project.json("remember", "Staging runs on port 6543.")).toMatchObject({ closed: [], mayReplace: [] });
    await project.add("Billing", "The timeout is 5 seconds.");
    const added = await project.json("memory", "add", "--title", "Search", "--body", "The timeout is 9 seconds.");
    expect(added).toMatchObject({ closed: [], mayReplace: [{ title: "Billing" }] });
    expect(await project.live()).toHaveLength(4);
  });

  test("a doubt shows the command that settles it, and search puts the newer first until then", async () => {
    const project = tempProject();
    const old = await project.add("Timeouts, timeouts", "The upload timeout is 5 seconds.");
    const output = await project.out(
      "memory",
      "add",
      "--title",
      "Measured again on the slow link",
      "--body",
      "The upload timeout is 9 seconds.",
    );
    const [, ...command] = output.match(/lerim supersede \w+ \w+/)[0].split(" ");
    expect(await project.found("upload timeout", "--limit", "1")).toEqual(["The upload timeout is 9 seconds."]);
    expect((await project.found("upload timeout 5"))[0]).toBe(old.body);
    expect(await project.json("consolidate", "--apply")).toMatchObject({
      closes: [],
      mayReplace: [{ old: { id: old.id } }],
    });
    await project.out(...command);
    expect(await project.live()).toEqual(["The upload timeout is 9 seconds."]);
  });

  test("a slow clock cannot invert a window", async () => {
    const project = tempProject();
    await project.at("2031-03-09T09:00:00Z").remember(OLD);
    const { id, created } = await project.at("2031-03-09T01:00:00Z").remember(NEW);
    expect(created).toBe("2031-03-09T09:00:00.001Z");
    expect((await project.at("2031-03-08T12:00:00Z").json("forget", id, "--why", "x")).closed.at).toBe(
      "2031-03-09T09:00:00.002Z",
    );
  });

  test("a claim that was queued meets the rule when the queue is sent", async () => {
    const project = tempProject();
    await project.remember(OLD);
    const release = holdLock(project);
    expect(await project.json("remember", NEW)).toMatchObject({ status: "queued", closed: [] });
    release();
    expect(await project.found("fuse")).toEqual([NEW]);
    expectHealthy(project);
  });

  test("parallel rewrites of one claim leave one live, uncontested", async () => {
    const project = tempProject();
    await Promise.all([1, 2, 3, 4, 5, 6].map((n) => project.remember(`The retry limit is ${n}.`)));
    expect(await project.json("search", "retry limit")).toMatchObject([{ contested: false }]);
  });

  test("a value can come back", async () => {
    const project = tempProject({ now: "2031-03-01T09:00:00Z" });
    for (const text of [OLD, NEW, OLD]) await project.remember(text);
    expect(await project.live()).toEqual([OLD]);
  });

  test("--supersedes closes what the rule would not, also through a duplicate", async () => {
    const project = tempProject();
    const [a, b] = [await project.remember("We deploy by hand."), await project.remember("Releases need a ticket.")];
    expect(await project.json("remember", "CI ships every merge.", "--supersedes", short(a))).toMatchObject({
      closed: [{ id: a.id }],
    });
    expect(
      await project.json("remember", "CI ships every merge.", "--supersedes", b.name, "--supersedes", a.id),
    ).toMatchObject({ status: "duplicate", closed: [{ id: b.id }] });
    expect(await project.run("remember", "Another.", "--supersedes", a.id)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/already superseded by/),
    });
    expect(await project.live()).toEqual(["CI ships every merge."]);
  });

  test("a project's write never closes or quotes a personal memory", async () => {
    const project = tempProject();
    const personal = await project.remember("--global", OLD);
    expect((await project.json("remember", NEW)).closed).toEqual([]);
    expect((await project.run("remember", "Other.", "--supersedes", personal.id)).stderr).toMatch(/global store/);
    expect(await project.out("forget", personal.id, "--why", "x")).toContain("global store");
    expect(everyByte(project)).not.toContain("Borda");
  });
});

describe("consolidate", () => {
  test("prints its plan, then applies it in one commit", async () => {
    const project = tempProject();
    const others = Array.from({ length: 95 }, (_, i) => `Shard ${i} was rebuilt.`);
    await project.importLines([{ body: OLD, created: "2026-03-01" }, { body: NEW, created: "2026-04-01" }, ...others]);
    const [newer, older] = await project.json("search", "fuse");
    const pair = `closes ${short(older)}  ${OLD}\n    for ${short(newer)}  ${NEW}\n`;
    const head = project.inStore.git("rev-parse", "HEAD");
    expect(await project.out("consolidate")).toBe(
      `${pair}1 of 97 live memories would close; \`lerim consolidate --apply\` closes them\n`,
    );
    expect(await project.out("consolidate", "--apply")).toBe(`${pair}1 of 97 live memories closed\n`);
    expect(await project.out("consolidate", "--apply")).toBe("0 of 96 live memories closed\n");
    expect(project.inStore.git("rev-parse", "HEAD~")).toBe(head);
    expect(await project.found("fuse", "--as-of", "2026-03-31")).toEqual([OLD]);
    expect(await project.found("fuse", "--as-of", "2026-04-01")).toEqual([NEW]);
  });

  test("makes a chain of several values, each with its own window", async () => {
    const project = tempProject();
    await project.importLines([1, 2, 3].map((n) => ({ body: `The retry limit is ${n}.`, created: `2026-0${n}-01` })));
    await project.out("consolidate", "--apply");
    for (const n of [1, 2, 3])
      expect(await project.found("retry", "--as-of", `2026-0${n}-15`)).toEqual([`The retry limit is ${n}.`]);
  });
});

describe("forget and restore", () => {
  test("forget records its evidence, and needs it", async () => {
    const project = tempProject({ now: "2031-03-01T09:00:00Z" });
    const [claim, proof] = [
      await project.remember("The cache is safe to clear."),
      await project.remember("Clearing it caused an outage."),
    ];
    for (const flags of [[], ["--why", " "], ["--help"]]) await project.run("forget", claim.id, ...flags);
    expect((await project.run("forget", claim.id, "--why", FAKE_TOKEN)).stderr).toContain("policy");
    expect(committed(project)).toHaveLength(2);
    await project.at("2031-03-09T09:00:00Z").out("forget", `${claim.id.slice(0, 6)}...`, "--why", short(proof));
    expect((await project.json("show", claim.id)).closed).toMatchObject({ reason: "forgotten", why: proof.id });
    expect(await project.found("cache")).toEqual([]);
    expect(await project.found("cache", "--as-of", "2031-03-05")).toEqual([claim.body]);
    expect((await project.run("forget", claim.id, "--why", "again")).code).toBe(1);
  });

  test("a restored claim is never paired again with what replaced it", async () => {
    const project = tempProject();
    const old = await project.remember(OLD, "--tags", "search");
    expect((await project.run("restore", old.id)).code).toBe(1);
    await project.remember(NEW);
    expect((await project.json("restore", old.id)).memory).toMatchObject({
      body: OLD,
      tags: ["search"],
      restores: old.id,
    });
    expect((await project.json("restore", old.id)).status).toBe("duplicate");
    expect(await project.json("consolidate", "--apply")).toMatchObject({ closes: [], mayReplace: [] });
    expect(await project.live()).toEqual([OLD, NEW]);
  });

  test("deleting the successor, by link or by tombstone, brings the old claim back", async () => {
    const project = tempProject();
    const old = await project.remember(OLD);
    fs.rmSync((await project.remember(NEW)).path);
    const other = await project.remember("Something else entirely.");
    await project.out("supersede", old.id, other.id);
    expect(await project.live()).toEqual([other.body]);
    fs.rmSync(other.path);
    expect(await project.live()).toEqual([OLD]);
  });
});

test("history gives each window, reason, hand edit, commit and author", async () => {
  const project = tempProject();
  const old = await project.at("2031-03-01T09:00:00Z").remember(OLD);
  project.write({ [old.path]: project.read(old.path).replaceAll("Borda", "RRF") });
  const edit = project.at("2031-03-02T09:00:00Z").inStore.commitAll();
  const next = await project.at("2031-03-03T09:00:00Z").remember(NEW);
  await project.at("2031-03-04T09:00:00Z").out("forget", next.id, "--why", "incident-42");
  const chain = await project.json("history", next.id);
  expect(chain).toMatchObject([
    {
      id: old.id,
      steps: [
        { event: "written", body: OLD, author: "lerim" },
        {
          event: "edited",
          at: "2031-03-02T09:00:00.000Z",
          commit: edit,
          author: "Tester",
          body: "The default fuse is RRF.",
        },
        { event: "superseded", by: next.id, commit: project.inStore.git("rev-parse", "HEAD~") },
      ],
    },
    {
      id: next.id,
      steps: [
        { event: "written" },
        { event: "forgotten", why: "incident-42", commit: project.inStore.git("rev-parse", "HEAD") },
      ],
    },
  ]);
  expect(await project.out("history", old.id)).toMatch(
    /true from 2031-03-01\S+ to 2031-03-03[\s\S]*edited +commit \w+, Tester[\s\S]*forgotten \(incident-42\)/,
  );
});

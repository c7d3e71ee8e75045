import type { Browser } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { CHROMIUM, launchChromium, NO_CHROMIUM, openFile } from "../support/browser.js";
import { editByHand, onPath, tempProject } from "../support/project.js";
import { shop, TODAY } from "./shop.js";

const skipped = !CHROMIUM && !process.env.LERIM_REQUIRE_CHROMIUM;
let browser: Browser;

beforeAll(async () => {
  if (!skipped) browser = await launchChromium();
});
beforeEach(({ skip }) => skip(skipped, NO_CHROMIUM));
afterAll(() => browser?.close());

async function report(project, hash, options) {
  const { path } = await (await project.open()).report(options);
  const { page, requests, errors } = await openFile(browser, path);
  onTestFinished(async () => {
    await page.close();
    expect({ requests, errors }).toEqual({ requests: [], errors: [] });
  });
  await page.goto(`${page.url().split("#")[0]}#${hash}`);
  await page.reload();
  return page;
}

/** A week with one change of each kind. */
async function week() {
  const project = tempProject();
  const on = (day) => project.at(`2031-03-0${day}T09:00:00Z`).with({ GIT_AUTHOR_NAME: `dev${day}` });
  const add = async (day, body) => (await (await on(day).open()).add({ title: body.slice(0, 11), body })).memory;
  const opening = "The rollout goes through each region in turn and waits for its checks. ".repeat(12);
  const edited = await add(1, "The timeout is 30 seconds.");
  const deleted = await add(1, "Old gateway needs a restart.");
  const long = await add(1, `${opening}It ends on Friday.`);
  await (await on(2).open()).recordReading("latency", "41");
  await editByHand(project, edited.id, "is 30", "is 45");
  on(3).inStore.git("commit", "-am", "Measured again");
  project.remove(deleted.path);
  on(4).inStore.git("commit", "-am", "It is gone");
  const { memory } = await (await on(5).open()).add({ title: "New rollout", body: `${opening}It ends on Monday.` });
  const store = await on(6).open();
  await store.supersede(long.id, memory.id, { why: "no weekend work" });
  await (await on(7).open()).forget((await store.readings("latency"))[0].id, { why: "a cold cache" });
  return on(9);
}

test("Changes has every kind, with who and why, the changed part, links and a filter by date", async () => {
  const page = await report(await week(), "changes");
  const rows = page.locator(".changes > li");
  const texts = (await rows.allInnerTexts()).map((text) => text.replace(/\s+/g, " "));
  expect(texts).toEqual(
    [
      /^Reading (retracted|forgotten) 2031-03-07 by dev7 Why: a cold cache .*41/,
      /^Replaced 2031-03-0[56] by dev[56] Why: no weekend work .*Friday.*Monday/,
      /^Added 2031-03-05 by dev5/,
      /^Deleted 2031-03-04 by dev4 Why: It is gone .*gateway/,
      /^Edited 2031-03-03 by dev3 Why: Measured again .*30 seconds.*45 seconds/,
      /^Reading added 2031-03-02 by dev2/,
      ...Array(3).fill(/^Added 2031-03-01 by dev1/),
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(await rows.locator("mark").allInnerTexts()).toEqual(["Friday", "Monday", "30", "45"]);

  await page.getByLabel("Since").fill("2031-03-04");
  await page.getByRole("button", { name: "Filter" }).click();
  await expect.poll(() => rows.count()).toBe(4);
  await rows.last().getByRole("link").click();
  expect(page.url()).toMatch(/#memories\?memory=\w+&day=2031-03-03$/);
});

test("a past day has its own text on the local page, and a gap on a published one", async () => {
  const project = await week();
  const [local, published] = [await report(project, "memories"), await report(project, "memories", { out: "a.html" })];
  for (const page of [local, published]) await page.getByLabel("As of").fill("2031-03-02");
  await expect.poll(() => local.locator("main").innerText()).toMatch(/30 seconds/);
  expect(await local.locator("main").innerText()).toMatch(/gateway/);
  await expect.poll(() => published.locator(".hits > li", { hasText: "left out" }).count()).toBe(2);
  expect(await published.locator("main").innerText()).not.toMatch(/seconds|gateway/);
  expect(await local.locator("header").innerText()).toContain("holds everything");
  expect(await published.locator("header").innerText()).toMatch(/left out. On this day that is 3 /);
});

test("Attention is the list of `review`, and its commands can be copied and run in order", async () => {
  const project = tempProject();
  await shop(project);
  const today = project.at(TODAY);
  const store = await today.open();
  const { items } = await store.review({ limit: 100 });
  const page = await report(today, "attention");
  const shown = await page
    .locator("[data-reason]")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll(".choice code")].map((code) => code.textContent)),
    );
  expect(shown).toEqual(items.map(({ choices }) => choices.map(({ commands }) => commands.join(" && "))));

  await page.getByRole("button", { name: /^Copy/ }).first().press("Enter");
  expect(await page.evaluate(() => String(getSelection()))).toBe(shown[0][0]);

  const urgent = shown.filter((_, i) => items[i].reason !== "no-cues");
  expect(urgent.length).toBe(3);
  const script = [...urgent, shown.at(-1)].map((commands) => commands.at(-1)).join(" && ");
  expect(await onPath(today).exec("sh", ["-c", script])).toMatchObject({ code: 0 });
  expect((await store.review()).counts).toMatchObject({ contested: 0, doubt: 0, stale: 0 });
});

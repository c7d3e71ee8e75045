// The report for everyone: by a typed day, on a phone, and with assistive technology.

import fs from "node:fs";
import axe from "axe-core";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { CHROMIUM, launchChromium, NO_CHROMIUM, openFile } from "../support/browser.js";
import { Sandbox } from "../support/sandbox.js";
import { shop, TODAY } from "./shop.js";

const PHONE = { viewport: { width: 390, height: 800 } };
const PATIENT = { timeout: 20_000 };

const skipped = !CHROMIUM && !process.env.LERIM_REQUIRE_CHROMIUM;
let browser: Browser;
let path: string;

beforeAll(async () => {
  if (skipped) return;
  browser = await launchChromium();
  const { top, project } = Sandbox.create();
  await shop(project);
  const webshop = project.at(TODAY);
  await webshop.importLines([{ body: "Releases are cut by hand.", created: "2017-06-30" }]);
  const source = "the nightly export of the warehouse's accounting system";
  for (const value of ["1234567.25", "2345678.75"])
    await (await webshop.open()).recordReading("rows", value, { source });
  ({ path } = await webshop.json("report", "--out", "../report.html"));
  return () => fs.rmSync(top, { recursive: true, force: true });
});
beforeEach(({ skip }) => skip(skipped, NO_CHROMIUM));
afterAll(() => browser?.close());

async function report(options) {
  const { page } = await openFile(browser, path, { locale: "en-US", ...options });
  onTestFinished(() => page.close());
  return page;
}

/** Goes to a section, and opens all that opens in it. */
async function unfold(page, link) {
  await link.click();
  await link.and(page.locator("[aria-current]")).waitFor();
  await page.locator("details").evaluateAll((all) => {
    for (const details of all) details.open = true;
    return new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  });
}

test("a day can be typed: of this year, of another, before the store began, or still to come", async () => {
  const page = await report();
  for (const [typed, day, text] of [
    ["09/25/2026", "2026-09-25", "port 8080"],
    ["12/24/2019", "2019-12-24", "cut by hand"],
    ["01/15/2016", "2016-01-15", "No memories"],
    ["01/15/2030", "2026-11-20", "port 9090"],
  ]) {
    await page.getByLabel("As of").pressSequentially(typed);
    await expect.poll(() => page.locator("main").innerText(), PATIENT).toContain(text);
    await page.getByRole("heading", { level: 1 }).click();
    expect(await page.getByLabel("As of").inputValue()).toBe(day);
  }
});

test("on a phone, a pointer reaches each of the last days and the first, nine years before", async () => {
  const page = await report(PHONE);
  const { x, y, width, height } = await page.getByRole("slider").boundingBox();
  const dragTo = async (left) => {
    await page.mouse.move(x + left, y + height / 2);
    return page.getByLabel("As of").inputValue();
  };
  await dragTo(width - 8);
  await page.mouse.down();
  const reached = [];
  for (let left = width - 8; left > width - 22; left--) reached.push(await dragTo(left));
  expect(reached).toEqual(expect.arrayContaining([14, 15, 16, 17, 18, 19].map((day) => `2026-11-${day}`)));
  expect(await dragTo(0)).toBe("2017-06-30");
});

test("on a phone, filters show their words and numbers stay whole", async () => {
  const page = await report(PHONE);
  const clipped = await page.locator("select").evaluateAll((all) =>
    all.map((select) => {
      const given = select.offsetWidth;
      Object.assign(select.style, { width: "auto", flex: "none" });
      const needed = select.offsetWidth;
      select.removeAttribute("style");
      return needed > given;
    }),
  );
  expect(clipped).toEqual([false, false]);

  await unfold(page, page.getByRole("link", { name: "Habits" }));
  const lines = await page.locator("td", { hasText: /\d/ }).evaluateAll((cells) =>
    cells.map((cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    }),
  );
  expect(new Set(lines)).toEqual(new Set([1]));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});

test.each([
  ["light", {}],
  ["dark", PHONE],
])("axe-core finds nothing wrong in any section, in the %s theme", async (colorScheme, size) => {
  const page = await report({ colorScheme, ...size });
  await page.evaluate(axe.source);
  const found = [];
  const check = async (where, part) => {
    const { violations } = await page.evaluate((part) => window.axe.run(part, { resultTypes: ["violations"] }), part);
    found.push(...violations.map(({ id, nodes }) => `${where}: ${id}: ${nodes[0].html}`));
  };
  const links = await page.getByRole("navigation", { name: "Sections" }).getByRole("link").all();
  expect(links.length).toBeGreaterThan(3);
  for (const link of links) {
    await unfold(page, link);
    await check(await link.textContent(), "html");
  }
  await page.getByLabel("As of").fill("2026-10-01");
  await check("A past day", "header");
  expect(found).toEqual([]);
});

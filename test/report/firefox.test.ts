import fs from "node:fs";
import { pathToFileURL } from "node:url";
import type { Browser } from "puppeteer-core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { FIREFOX, launchFirefox, NO_FIREFOX } from "../support/firefox.js";
import { Sandbox } from "../support/sandbox.js";
import { shop, TODAY } from "./shop.js";

const MARKUP =
  '<script>window.ran = 1</script> <img src="x.png" onerror="window.ran = 1"> [run](javascript:window.ran=1) ![dot](x.png)';
const PATIENT = { timeout: 20_000 };

const skipped = !FIREFOX && !process.env.LERIM_REQUIRE_FIREFOX;
let browser: Browser;
let top: string;
let webshop: Sandbox;
let url: string;
let pasted: { id: string };

beforeAll(async () => {
  if (skipped) return void process.stderr.write(`Skipping the report's Firefox tests: ${NO_FIREFOX}\n`);
  const made = Sandbox.create();
  [top, webshop] = [made.top, made.project.at(TODAY)];
  browser = await launchFirefox(webshop);
  await shop(made.project);
  pasted = await webshop.add("Pasted from a page", MARKUP);
  url = pathToFileURL((await webshop.json("report", "--out", "../report.html")).path).href;
});
beforeEach(({ skip }) => skip(skipped, NO_FIREFOX));
afterAll(async () => {
  await browser?.close();
  if (top) fs.rmSync(top, { recursive: true, force: true });
});

/** The report at an address. The test fails if the page makes a request or logs an error. */
async function report(hash = "") {
  const page = await browser.newPage();
  const problems = [];
  page.on("request", (request) => {
    // Firefox reports the page's empty icon, and its own font of list markers, as requests for data: URLs.
    if (!request.url().startsWith(url) && !request.url().startsWith("data:")) problems.push(request.url());
  });
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url + hash);
  return page;
}

const texts = (page, selector) => page.$$eval(selector, (found) => found.map((element) => element.textContent));
const shownIds = (page) => page.$$eval(".hits > li", (rows) => rows.map((row) => row.dataset.id));

async function expectListOf(page, ...command) {
  const ids = (await webshop.json(...command)).map(({ id }) => id);
  expect(ids).not.toEqual([]);
  await expect.poll(() => shownIds(page), PATIENT).toEqual(ids);
}

test("the page loads, and searches as `lerim search` does", async () => {
  const page = await report();
  await expectListOf(page, "memory", "list");
  await page.keyboard.type("/deploy cache");
  await expectListOf(page, "search", "deploy cache");
});

test("markdown is rendered", async () => {
  const page = await report("#memories?query=postgres");
  await page.click(".hits summary");
  await expect.poll(() => texts(page, ".hits th"), PATIENT).toEqual(["Store", "Under load"]);
  expect(await texts(page, ".hits td strong")).toEqual(["No loss"]);
  expect(await texts(page, ".hits :is(h2, h3, h4, h5, h6)")).toContain("Consequences");
});

test("stored HTML and unsafe links stay text", async () => {
  const page = await report(`#memories?memory=${pasted.id}`);
  await expect.poll(async () => (await texts(page, ".rest")).join(), PATIENT).toContain("<script>window.ran = 1");
  expect(await texts(page, "main :is(script, img, [href^='javascript'])")).toEqual([]);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("an address holds the search and the day, and Back returns to it", async () => {
  const page = await report("#memories?query=port&day=2026-09-20");
  await expectListOf(page, "search", "port", "--as-of", "2026-09-20");
  await page.click("nav [href^='#habits']");
  await page.waitForSelector(".habits canvas");
  await page.evaluate(() => history.back());
  await expectListOf(page, "search", "port", "--as-of", "2026-09-20");
  expect(await page.$eval("header [type=date]", (field) => field.value)).toBe("2026-09-20");
});

test("a typed day is shown", async () => {
  const page = await report();
  await page.type("header [type=date]", "09/25/2026");
  await expectListOf(page, "memory", "list", "--as-of", "2026-09-25");
});

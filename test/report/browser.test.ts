import fs from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { author } from "../bench/corpus.js";
import { memories } from "../bench/stores.js";
import { CHROMIUM, launchChromium, NO_CHROMIUM, openFile } from "../support/browser.js";
import { editByHand, tempProject } from "../support/project.js";
import { Sandbox } from "../support/sandbox.js";
import { shop, TODAY } from "./shop.js";

const skipped = !CHROMIUM && !process.env.LERIM_REQUIRE_CHROMIUM;
let browser: Browser;
let webshop: Sandbox;

beforeAll(async () => {
  if (skipped) return void process.stderr.write(`Skipping the report's browser tests: ${NO_CHROMIUM}\n`);
  browser = await launchChromium();
  const { top, project } = Sandbox.create();
  webshop = project.at(TODAY);
  await shop(project);
  return () => fs.rmSync(top, { recursive: true, force: true });
});
beforeEach(({ skip }) => skip(skipped, NO_CHROMIUM));
afterAll(() => browser?.close());

/** The project's report. The test fails if the page makes a request or logs an error. */
async function report(project, options) {
  const { path } = await project.json("report", "--out", "../report.html", "--all");
  const { page, requests, errors } = await openFile(browser, path, options);
  onTestFinished(async () => {
    await page.close();
    expect({ requests, errors }).toEqual({ requests: [], errors: [] });
  });
  return page;
}

const shownIds = (page) => page.locator(".hits > li").evaluateAll((rows) => rows.map((row) => row.dataset.id));
const idsOf = (found) => found.map(({ id }) => id);

async function goTo(page, name) {
  await page.getByRole("link", { name }).click();
  await page.locator("[aria-current]", { hasText: name }).waitFor();
}

test("the page ranks and filters as `lerim search` does", async () => {
  const project = tempProject({ now: TODAY });
  const twins = ["alpha", "beta", "gamma"].map((name) => ({ body: `Quota ${name} holds.`, created: "2026-05-05" }));
  await project.importLines([
    ...memories(400).map((memory, i) => ({ ...memory, kind: i % 3 ? "insight" : "Pitfall" })),
    ...twins,
    { body: "The upload limit is 10 MB.", created: "2026-03-01" },
    { body: "The upload limit is probably 25 MB for now, we think.", created: "2026-04-01" },
    { body: "Déploiement: 先迁移数据, then fetchInvoice." },
  ]);
  await project.out("habit", "cache-hits", "0.93");
  const store = await project.open();
  await store.forget((await store.search("cache"))[1].id, { why: "wrong" });
  const page = await report(project);

  const { query } = author(3);
  const special = [
    "upload limit",
    "quota",
    "deploiement",
    "迁移",
    "invoice",
    "gatewya",
    "migr",
    "db",
    "cache in March",
    "the",
  ];
  for (const words of [...special, ...Array.from({ length: 25 }, query)]) {
    await page.getByRole("searchbox").fill(words);
    const expected = idsOf(await store.search(words, { limit: 50 }));
    if (special.includes(words)) expect(expected, words).not.toEqual([]);
    expect(await shownIds(page), words).toEqual(expected);
  }
  expect((await store.search("upload limit"))[0].body).toMatch(/25 MB/);

  await page.getByRole("searchbox").fill("cache service");
  const matches = async (...flags) =>
    expect(await shownIds(page)).toEqual(idsOf(await project.json("search", "cache service", ...flags)));
  await page.getByRole("button", { name: "Show more" }).click();
  await matches("--limit", "100");
  await page.getByLabel("Closed too").check();
  await matches("--limit", "50", "--all");
  await page.getByLabel("Kind").selectOption("pitfall");
  await matches("--limit", "50", "--all", "--kind", "pitfall");
  await page.getByLabel("Tag").selectOption("cache");
  await matches("--limit", "50", "--all", "--kind", "pitfall", "--tag", "cache");
});

test.each(["UTC", "Pacific/Kiritimati"])("each day of the slider agrees with --as-of, in %s", async (zone) => {
  const page = await report(webshop, { timezoneId: zone });
  const slider = page.getByRole("slider");
  const inZone = webshop.with({ TZ: zone });
  const lists = new Set();
  for (const day of ["09-01", "09-02", "10-04", "10-05", "10-26", "10-27", "11-04", "11-05", "11-19"]) {
    const asOf = ["--as-of", `2026-${day}`];
    await slider.fill(String(Date.parse(`2026-${day}`) / 86_400_000));
    expect(await page.getByLabel("As of").inputValue()).toBe(`2026-${day}`);
    await page.getByRole("searchbox").fill("");
    const listed = await inZone.json("memory", "list", ...asOf);
    expect(await shownIds(page), day).toEqual(idsOf(listed));
    expect(await page.locator(".badge.alert").count(), day).toBe(listed.filter(({ contested }) => contested).length);
    lists.add(idsOf(listed).join());
    await page.getByRole("searchbox").fill("api cache queue checkout");
    expect(await shownIds(page), day).toEqual(idsOf(await inZone.json("search", "api cache queue checkout", ...asOf)));
  }
  expect(lists.size).toBeGreaterThan(5);
});

test("archived, restored and edited memories have their windows", async () => {
  const project = tempProject();
  const on = (day) => project.at(`2031-03-${day}T09:00:00Z`);
  const archived = await on("01").remember("Builds take an hour.");
  const edited = await on("01").remember("Invoices go to the narwhal account.");
  const retracted = await on("02").remember("Backups run nightly.");
  await on("03").out("forget", retracted.id, "--why", "a mistake");
  fs.renameSync(archived.path, project.path(".lerim/memory/archived/learnings/builds.md"));
  await editByHand(project, edited.id, "narwhal", "finance");
  on("05").inStore.commitAll();
  await on("07").out("restore", retracted.id);
  const page = await report(on("09"));
  for (const day of ["01", "02", "03", "04", "05", "06", "07"]) {
    await page.getByLabel("As of").fill(`2031-03-${day}`);
    expect(await shownIds(page), day).toEqual(
      idsOf(await on("09").json("memory", "list", "--as-of", `2031-03-${day}`)),
    );
  }
  await page.getByText("Invoices go to the finance account.").click();
  await page.getByText("Edited 2031-03-05 by Tester").first().waitFor();
  await page.getByRole("button", { name: "Latest" }).click();
  await goTo(page, "Changes");
  const events = await page.locator(".changes .facts strong").allInnerTexts();
  expect(events).toEqual(["Restored", "Archived", "Edited", "Retracted", "Added", "Added", "Added"]);
});

test("a chain shows old beside new, with who, when and why", async () => {
  const page = await report(webshop);
  await page.getByText("lifetime is 30 minutes").click();
  const steps = page.locator(".rest .changes > li");
  await steps.first().waitFor();
  expect(await steps.locator("mark").allInnerTexts()).toEqual(["5", "15", "15", "30"]);
  expect(await steps.last().innerText()).toMatch(/^Replaced\s+2026-11-10\s+by dev/);
  const [before, after] = await Promise.all([0, 1].map((i) => steps.locator(".claim").nth(i).boundingBox()));
  expect([after.y, after.x > before.x]).toEqual([before.y, true]);

  await goTo(page, "Changes");
  expect(await page.locator(".changes > li", { hasText: "flaky" }).first().innerText()).toMatch(
    /^Retracted\s+2026-10-27\s+by ci\s+Why: 200 parallel runs passed/,
  );
});

/** How many pixels of a card's chart have the colour of a CSS variable. */
function pixels(card, colour) {
  return card.locator("canvas").evaluate((canvas, name) => {
    const hex = getComputedStyle(canvas).getPropertyValue(name).slice(1);
    const image = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const wanted = hex.match(/../g).map((pair) => Number.parseInt(pair, 16));
    return image.data.filter((_, at, data) => at % 4 === 0 && wanted.every((part, i) => data[at + i] === part)).length;
  }, colour);
}

test("each habit has a chart and a table, and a late one is marked in both themes", async () => {
  const page = await report(webshop);
  await goTo(page, "Habits");
  const [late, punctual] = ["bundle-size", "checkout-p95"].map((name) =>
    page.locator(".habits > li", { hasText: name }),
  );
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expect.poll(() => pixels(punctual, "--accent"), { timeout: 20_000 }).toBeGreaterThan(100);
    await expect.poll(() => pixels(late, "--warning"), { timeout: 20_000 }).toBeGreaterThan(10);
    expect(await pixels(punctual, "--warning")).toBe(0);
  }
  expect(await page.locator(".badge").allInnerTexts()).toEqual(["Late by 25 days"]);
  expect(await late.getByRole("img").getAttribute("aria-label")).toBe("8 readings, from 182.4 kB to 201.3 kB");

  await page.getByLabel("As of").fill("2026-09-16");
  expect(await page.locator(".badge").count()).toBe(0);
  await late.getByText("Table of 3 readings").click();
  await late.getByRole("table").waitFor();
  const readings = await webshop.json("habit", "bundle-size", "--as-of", "2026-09-16");
  expect(await late.locator("tbody tr").allInnerTexts()).toEqual(
    readings
      .reverse()
      .map(({ at, digits, change }) => `${at.slice(0, 10)}\t${digits} kB\t${change ?? ""}\tci\tnightly`),
  );
});

test("a chart is drawn for one reading, a flat line, a changed unit and extreme values", async () => {
  const project = tempProject();
  const series = {
    one: ["5"],
    zero: ["0", "0"],
    huge: ["-1.7e308", "1.7e308"],
    tiny: ["1e-320", "2e-320"],
    close: ["999999999999999.1", "999999999999999.2"],
    near: ["1.0000000000000002", "1.0000000000000004"],
    units: ["900", "1.1"],
  };
  for (const [name, values] of Object.entries(series)) {
    for (const [i, value] of values.entries()) {
      const store = await project.at(`2031-03-0${i + 1}T09:00:00Z`).open();
      await store.recordReading(name, value, name === "units" ? { unit: ["ms", "s"][i] } : {});
    }
  }
  const page = await report(project.at("2031-03-02T09:00:00Z"));
  await goTo(page, "Habits");
  for (const name of Object.keys(series)) {
    const card = page.locator(".habits > li", { has: page.getByRole("heading", { name, exact: true }) });
    await expect.poll(() => pixels(card, "--accent"), { timeout: 5000, message: name }).toBeGreaterThan(5);
  }
  expect(await page.getByText("other units").count()).toBe(1);
});

test("stored text stays text", async () => {
  const project = tempProject({ now: TODAY });
  const markup = '</script><script>window.ran = 1</script><!--<script><img src="x.png" onerror="window.ran = 1"> $& $`';
  const note = await project.add(
    markup,
    `a\u2028b \u202eevil\u2066 ${markup}`,
    "--tags",
    "__proto__,<b>",
    "--kind",
    "constructor",
  );
  const old = await project.remember(`Old ${markup}`);
  await project.with({ GIT_AUTHOR_NAME: "&lt;\u202eci" }).out("supersede", old.id, note.id, "--why", markup);
  await project.out("habit", "__proto__", "1", "--unit", "<i>", "--source", markup);
  const page = await report(project);

  await page.getByLabel("Tag").selectOption("__proto__");
  await page.getByLabel("Kind").selectOption("constructor");
  await page.getByRole("searchbox").fill("<script> __proto__ constructor");
  expect(await shownIds(page)).toEqual([note.id]);
  await page.locator(".hits summary").click();
  expect(await page.locator(".excerpt").textContent()).toBe(`a\u2028b \ufffdevil\ufffd ${markup}`);
  expect(await page.locator(".why").textContent()).toBe(`Why: ${markup}`);
  const expectInert = async () => {
    expect(await page.locator("main :is(script, img, b, i)").count()).toBe(0);
    expect(await page.locator("main").textContent()).not.toMatch(/[\u202e\u2066]/);
  };
  await expectInert();

  await goTo(page, "Habits");
  expect(await page.getByRole("heading", { level: 2 }).innerText()).toBe("__proto__");
  await page.getByText("Table of 1 reading").click();
  expect(await page.getByRole("cell").last().textContent()).toBe(markup);
  await expectInert();
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("the page's policy refuses a file that lies beside it", async () => {
  const { path } = await webshop.json("report", "--out", "../policy.html");
  webshop.write({ "../dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>' });
  const { page } = await openFile(browser, path);
  onTestFinished(() => page.close());
  const outcome = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        Object.assign(new Image(), { src: "dot.svg", onload: () => resolve("loaded") });
      }),
  );
  expect(outcome).toBe("img-src");
});

test("the keyboard alone reaches the sections, the search, a chain and the slider", async () => {
  const page = await report(webshop);
  const tabTo = async (target, key = "Tab") => {
    for (let presses = 0; presses < 20; presses++) {
      await page.keyboard.press(key);
      if (await target.evaluate((element) => element.matches(":focus-visible"))) return;
    }
    throw new Error(`${key} does not reach ${target}.`);
  };
  await tabTo(page.getByRole("link", { name: "Habits" }));
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "checkout-p95" }).waitFor();
  await page.keyboard.type("/api port");
  expect(await page.locator(".excerpt").allInnerTexts()).toEqual(["The API listens on port 9090."]);
  await tabTo(page.locator(".hits summary"));
  await page.keyboard.press("Enter");
  await page.locator("mark", { hasText: "8080" }).waitFor();

  await tabTo(page.getByRole("slider"), "Shift+Tab");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  expect(await page.getByRole("slider").getAttribute("aria-valuetext")).toBe("2026-09-02");
  expect(await page.locator(".excerpt").allInnerTexts()).toEqual(["The API listens on port 8080."]);
});

test("no section is wider than a small phone, and an empty store has a page", async () => {
  const page = await report(webshop, { viewport: { width: 320, height: 640 } });
  const empty = await report(tempProject());
  for (const name of ["Changes", "Habits", "Attention", "Memories"]) {
    await goTo(page, name);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(320);
    await goTo(empty, name);
    expect(await empty.locator("main .quiet").innerText()).toMatch(/^No/);
  }
});

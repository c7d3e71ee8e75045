// The report as it is read: markdown, addresses, situations, folders and the keyboard.

import fs from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { CHROMIUM, launchChromium, NO_CHROMIUM, openFile } from "../support/browser.js";
import { Sandbox } from "../support/sandbox.js";
import { TODAY } from "./shop.js";

const FILLER = "Each order is written once, and read many times by the reports of the back office. ".repeat(6);
const DECISION = `# Keep orders in \`postgres\`

## Context

${FILLER}

#### Options

| Store | Cost |
|---|--:|
| **Postgres** | 10 |
| Walrusbase | 90 |

3. Check src/**/*.sql and lib/**/*.sql
4. Leave __init__.py alone

\`\`\`sql
SELECT '<b>' FROM orders;
\`\`\`

[safe](https://example.com/a) [script](javascript:window.ran=1) [data](data:image/png;base64,AA) [near](other.md)
[bare](//example.com) ![diagram](https://example.com/d.png) ![beside](dot.png) <img src="dot.png" onerror="window.ran=1">

<script>window.ran = 1</script> &#x202e;`;

const skipped = !CHROMIUM && !process.env.LERIM_REQUIRE_CHROMIUM;
let browser: Browser;
let project: Sandbox;
let path: string;
const ids: Record<string, string> = {};

beforeAll(async () => {
  if (skipped) return;
  browser = await launchChromium();
  const created = Sandbox.create();
  project = created.project.at(TODAY);
  const files = ["src/api/orders.ts", "src/api/v2/users.ts", "src/api/schema.sql", "src/web/app.ts", "docs/guide.md"];
  project.write(Object.fromEntries(files.map((file) => [file, "text\n"])));
  project.commitAll();
  const on = (day) => project.at(`2026-11-${day}T10:00:00Z`).open();
  const remember = async (name, day, text, options?) => {
    ids[name] = (await (await on(day)).remember(text, options)).memory.id;
  };
  const add = async (name, day, title, body) => {
    ids[name] = (await (await on(day)).add({ title, body })).memory.id;
  };
  await add("decision", "01", "Keep orders in `postgres`", DECISION);
  await remember("api", "02", "Handlers return problem documents.", {
    applies: ["src/api/**"],
    when: ["adding an endpoint"],
    commands: ["npm run serve"],
    pinned: true,
    expires: "2027-06-01T12:00:00Z",
    tags: ["api"],
    kind: "pitfall",
  });
  await remember("users", "03", "Pagination in `src/api/v2/users.ts` is by cursor.");
  await remember("source", "03", "Imports are sorted.", { applies: ["src/**", "!src/web/**"] });
  await remember("sql", "03", "Keywords are in capitals.", { applies: ["*.sql"] });
  await remember("web", "04", "Components hold no state.", { applies: ["src/web/**"] });
  await remember("cited", "04", "Totals exclude shipping.", { cite: ["src/api/orders.ts"] });
  await add("old", "05", "Refunds", `${FILLER}Refunds take a week.`);
  await add("next", "10", "Chargebacks", `${FILLER}Chargebacks need a manager.`);
  await (await on("10")).supersede(ids.old, ids.next, { why: "a new policy" });
  await remember("gone", "11", "The staging host is called heron.");
  await (await on("13")).forget(ids.gone, { why: "it was shut down" });
  ({ path } = await project.json("report", "--out", "../report.html"));
  return () => fs.rmSync(created.top, { recursive: true, force: true });
});
beforeEach(({ skip }) => skip(skipped, NO_CHROMIUM));
afterAll(() => browser?.close());

/** The page, loaded at an address. The test fails if it makes a request or logs an error. */
async function report(hash = "") {
  const { page, requests, errors } = await openFile(browser, path, { locale: "en-US" });
  const url = page.url();
  onTestFinished(async () => {
    await page.close();
    expect({ requests: requests.filter((asked) => !asked.startsWith(url)), errors }).toEqual({
      requests: [],
      errors: [],
    });
  });
  if (hash) await page.goto(url + hash).then(() => page.reload());
  return page;
}

const idsIn = (rows) => rows.evaluateAll((all) => all.map((row) => row.dataset.id));
const listed = (page) => idsIn(page.locator(".hits > li"));
const opened = (page) => idsIn(page.locator(".hit:has(> [open])"));
const hit = (page, name) => page.locator(`.hit[data-id="${ids[name]}"]`);

test("markdown is rendered, with its HTML as text, only safe links and no image", async () => {
  const page = await report(`#memories?memory=${ids.decision}`);
  const whole = page.locator(".whole");
  const texts = (selector) => whole.locator(selector).allInnerTexts();
  expect([await texts("h2"), await texts("h3"), await texts("h4")]).toEqual([
    ["Keep orders in postgres"],
    ["Context"],
    ["Options"],
  ]);
  expect(await texts("td")).toEqual(["Postgres", "10", "Walrusbase", "90"]);
  expect(await texts("ol[start='3'] > li")).toEqual(["Check src/**/*.sql and lib/**/*.sql", "Leave __init__.py alone"]);
  expect(await texts("pre")).toEqual(["SELECT '<b>' FROM orders;\n"]);
  expect(await whole.locator("a").evaluateAll((all) => all.map((link) => link.href))).toEqual([
    "https://example.com/a",
    "https://example.com/d.png",
  ]);
  expect(await whole.locator("img, script, b").count()).toBe(0);
  expect(await whole.textContent()).toMatch(/<img src="dot.png".*<script>window.ran = 1<\/script> \ufffd$/s);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(fs.readFileSync(path, "utf8")).toMatch(/^markdown-it [\d.]+ \(MIT\)\n\nCopyright/m);
});

test("a hit has its title, and the passage that matched without its markup", async () => {
  const page = await report();
  const shown = () => hit(page, "decision").locator(".title, .excerpt").allInnerTexts();
  expect(await shown()).toEqual(["Keep orders in postgres", expect.stringMatching(/^Context: Each order .*…$/)]);
  await page.getByRole("searchbox").fill("walrusbase");
  expect(await shown()).toEqual(["Keep orders in postgres", expect.stringMatching(/^Walrusbase · 90 · Check/)]);
});

test("a reload keeps the search, the filters, the open memory and the day, and Back undoes each", async () => {
  const page = await report();
  const state = async () => [
    await page.getByRole("searchbox").inputValue(),
    await page.getByLabel("Kind").inputValue(),
    await page.getByLabel("Tag").inputValue(),
    await page.getByLabel("Closed too").isChecked(),
    await page.getByLabel("As of").inputValue(),
    await listed(page),
    await opened(page),
  ];
  const steps = [
    () => page.getByRole("searchbox").pressSequentially("problem & imports?"),
    () => page.getByLabel("Kind").selectOption("pitfall"),
    () => page.getByLabel("Tag").selectOption("api"),
    () => page.getByLabel("Closed too").check(),
    () => hit(page, "api").locator("summary").click(),
    () => page.getByLabel("As of").fill("2026-11-04"),
  ];
  const before = [];
  for (const step of steps) {
    before.push(await state());
    await step();
  }
  await page.reload();
  expect(await state()).toEqual(["problem & imports?", "pitfall", "api", true, "2026-11-04", [ids.api], [ids.api]]);
  for (const earlier of before.reverse()) {
    await page.goBack();
    await expect.poll(state).toEqual(earlier);
  }
});

test("a link opens a memory that is closed, and says so of one that is not there", async () => {
  const page = await report(`#memories?memory=${ids.old}`);
  expect(await opened(page)).toEqual([ids.old]);
  expect(await page.locator(":focus").innerText()).toMatch(/Replaced 2026-11-10/);
  expect(await page.locator(".claim > p").allInnerTexts()).toEqual([
    expect.stringMatching(/^….*Refunds take a week\.$/),
    expect.stringMatching(/^….*Chargebacks need a manager\.$/),
  ]);
  await page.getByRole("link", { name: ids.next.slice(0, 8) }).click();
  await expect.poll(() => opened(page)).toEqual([ids.next]);
  await page.getByLabel("As of").fill("2026-11-06");
  await page.getByText("is not in this report on this day").waitFor();
});

test("what stands in for a forgotten memory has no labels, and matches no search", async () => {
  const page = await report("#memories?day=2026-11-12");
  expect(await hit(page, "gone").innerText()).toMatch(/^This text is left out.*\s+2026-11-11\s/);
  await page.getByRole("searchbox").fill("published");
  expect(await listed(page)).toEqual([]);
});

test.each(["#nowhere?day=2026-02-31", "#memories?day=soon&%=%zz", "#memories?day=2026-13-45", "#?day=2999-01-01"])(
  "an address with no such day shows the latest: %s",
  async (hash) => {
    const page = await report(hash);
    expect(await page.getByLabel("As of").inputValue()).toBe("2026-11-20");
    expect(await listed(page)).toHaveLength(8);
  },
);

test("a memory shows its situations, and its globs lead to their folders", async () => {
  const page = await report(`#memories?memory=${ids.api}`);
  expect(await hit(page, "api").locator(".badge").allInnerTexts()).toEqual(["Pinned", "Expires 2027-06-01"]);
  expect(await page.locator(".situations :is(dt, dd)").allInnerTexts()).toEqual([
    ...["When", "adding an endpoint"],
    ...["Applies to", "src/api/**"],
    ...["Commands", "npm run serve"],
  ]);
  await page.getByRole("link", { name: "src/api/**" }).click();
  await page.getByRole("link", { name: "v2 1" }).click();
  await page.reload();
  expect(await page.getByLabel("Folder or file").inputValue()).toBe("src/api/v2");
  expect(await hit(page, "users").innerText()).toMatch(/its text names src\/api\/v2\/users\.ts/);
});

test("the view by folder lists what the library finds about a path", async () => {
  const page = await report("#folders");
  const store = await project.open();
  for (const asked of [".", "src", "src/api/", "./src/api/v2/users.ts", "src/api/schema.sql", "src/web/app.ts"]) {
    await page.getByLabel("Folder or file").fill(asked);
    const expected = (await store.about(asked)).map(({ id }) => id);
    expect(expected, asked).not.toEqual([]);
    expect((await listed(page)).sort(), asked).toEqual(expected.sort());
  }
  expect(await listed(page)).toEqual([ids.web]);
  await page.getByLabel("As of").fill("2026-11-03");
  await page.getByText("No memory applies to, cites or names src/web/app.ts.").waitFor();
});

test("Enter and Down reach the results, and a slider step leaves the open memory open", async () => {
  const page = await report();
  const focused = () => idsIn(page.locator(".hit:has(:focus)"));
  await page.keyboard.type("/imports keywords");
  const [first, second] = await listed(page);
  for (const [key, expected] of [
    ["Enter", [first]],
    ["ArrowUp", []],
    ["ArrowDown", [first]],
    ["ArrowDown", [second]],
  ]) {
    await page.keyboard.press(key);
    expect(await focused(), key).toEqual(expected);
  }
  await page.keyboard.press("Enter");
  await page.getByRole("slider").press("ArrowLeft");
  expect([await page.getByLabel("As of").inputValue(), await opened(page)]).toEqual(["2026-11-19", [second]]);
});

test("a slash that is typed in a field stays there", async () => {
  const page = await report("#folders");
  await page.getByLabel("Folder or file").pressSequentially("src/web");
  await page.getByLabel("As of").pressSequentially("11/04/2026");
  await expect.poll(() => new URL(page.url()).hash).toBe("#folders?path=src%2Fweb&day=2026-11-04");
});

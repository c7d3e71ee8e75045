import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { launchChromium, openFile } from "../support/browser.js";
import { author } from "./corpus.js";
import { fill, inProject } from "./stores.js";
import { median, printTable, timeLerim } from "./timing.js";

const RUNS = 5;
const QUERIES = 5;
/** Milliseconds between seeing the page and the first key. */
const REACH = 500;
const STEPS = 30;

/** Milliseconds from giving a control each value until the next frame has been drawn. */
function timeInputs(control, values) {
  return control.evaluate(async (input, all) => {
    const times = [];
    for (const value of all) {
      const started = performance.now();
      input.value = value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      times.push(performance.now() - started);
    }
    return times;
  }, values);
}

async function visit(browser, path) {
  const { page } = await openFile(browser, path);
  const load = await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(() => drawn(performance.now())))),
  );
  const typed = Array.from({ length: QUERIES }, author(7).query).flatMap((query) =>
    [...query].map((_, i) => query.slice(0, i + 1)),
  );
  await page.waitForTimeout(REACH);
  const [first, ...keys] = await timeInputs(page.getByRole("searchbox"), typed);
  const slider = page.getByRole("slider");
  const [min, max] = await slider.evaluate((input) => [Number(input.min), Number(input.max)]);
  const stops = Array.from({ length: STEPS }, (_, i) => min + Math.floor(((max - min) * i) / STEPS));
  const steps = await timeInputs(slider, stops.reverse());
  await page.close();
  return { load, first, keys, steps };
}

async function measure(browser, project, size) {
  await fill(project, size);
  await project.out("consolidate", "--apply");
  const { path, bytes } = await project.json("report");
  const generation = median(Array.from({ length: RUNS }, () => timeLerim(project, ["report"])));
  const visits = [];
  for (let i = 0; i < RUNS; i++) visits.push(await visit(browser, path));
  const all = (name) => visits.flatMap((each) => each[name]).sort((a, b) => a - b);
  const [keys, steps] = [all("keys"), all("steps")];
  return {
    "`lerim report`, ms": generation,
    "File, MB": bytes / 1e6,
    "File with gzip, MB": gzipSync(fs.readFileSync(path)).length / 1e6,
    "Load, ms": median(all("load")),
    [`First keystroke, ${REACH} ms after the load, ms`]: median(all("first")),
    "Later keystrokes, median ms": median(keys),
    "Later keystrokes, 95th percentile ms": keys[Math.floor(keys.length * 0.95)],
    "A slider step with a query, median ms": median(steps),
    "A slider step with a query, 95th percentile ms": steps[Math.floor(steps.length * 0.95)],
  };
}

/** Making the report and using it in Chromium. */
export async function report({ sizes }) {
  const browser = await launchChromium();
  try {
    const columns = [];
    for (const size of sizes) columns.push(await inProject((project) => measure(browser, project, size)));
    printTable(
      [`Memories, in Chromium ${browser.version()}`, ...sizes.map(String)],
      Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => column[name])]),
    );
  } finally {
    await browser.close();
  }
}

import fs from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export function onPath(...names) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => fs.existsSync(path));
}

/** The browser's program; undefined where there is none. */
export const CHROMIUM = process.env.LERIM_CHROMIUM || onPath("chromium", "chromium-browser", "google-chrome");
export const NO_CHROMIUM = "Chromium is not on PATH, and LERIM_CHROMIUM does not name it.";

export function launchChromium() {
  if (!CHROMIUM) throw new Error(NO_CHROMIUM);
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a file, and keeps every later request and every error, a breach of the page's policy included. */
export async function openFile(browser, path, options = {}) {
  const page = await browser.newPage({ timezoneId: "UTC", ...options });
  const url = pathToFileURL(path).href;
  const [requests, errors] = [[], []];
  page.setDefaultTimeout(20_000);
  page.on("request", (request) => request.url() !== url && requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(url);
  return { page, requests, errors };
}

// Plugins that put files other than code in a bundle.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "rolldown";

/** Ships the licence of each package that is in the bundle. */
export const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const folders = new Set(
      [...this.getModuleIds()].flatMap((id) => id.match(/^[^\0].*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0] ?? []),
    );
    const notices = [...folders].sort().map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
      return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
    });
    this.emitFile({ type: "asset", fileName: "THIRD-PARTY-LICENSES.txt", source: notices.join("\n\n---\n\n") });
  },
};

/** Joins the chart library's styles and the report's own into one sheet. */
export const pageStyles: Plugin = {
  name: "page styles",
  generateBundle() {
    const own = readdirSync("lib/report-page/styles")
      .sort()
      .map((name) => join("lib/report-page/styles", name));
    const sheets = ["node_modules/uplot/dist/uPlot.min.css", ...own].map((path) => readFileSync(path, "utf8"));
    // A browser hashes the sheet for the page's policy after it has dropped carriage returns.
    this.emitFile({ type: "asset", fileName: "page.css", source: sheets.join("\n").replaceAll("\r", "") });
  },
};

import fs from "node:fs";

/** The report's built script and styles. Every bundle lies two folders below the package. */
export function reportAssets(): { script: string; styles: string; licences: string } {
  const read = (name: string): string => fs.readFileSync(new URL(`../../dist/page/${name}`, import.meta.url), "utf8");
  return { script: read("page.js"), styles: read("page.css"), licences: read("THIRD-PARTY-LICENSES.txt") };
}

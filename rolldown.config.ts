import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "rolldown";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** Changes whenever the code that fills a cache does, so that old caches are never read. */
function buildId(): string {
  const hash = createHash("sha1").update(JSON.stringify(manifest.dependencies));
  for (const path of readdirSync("lib", { recursive: true, encoding: "utf8" }).sort()) {
    if (path.endsWith(".ts")) hash.update(readFileSync(join("lib", path)));
  }
  return hash.digest("hex");
}

/** Edits a module's source, and fails the build when the text to edit is gone. */
function patch(file: string, edits: Record<string, string>): Plugin {
  return {
    name: `patch ${file}`,
    transform(code, id) {
      if (!id.replaceAll("\\", "/").endsWith(file)) return null;
      return Object.entries(edits).reduce((text, [from, to]) => {
        if (!text.includes(from)) this.error(`${file} no longer holds: ${from}`);
        return text.replace(from, to);
      }, code);
    },
  };
}

/** Stands in for modules that cost start-up time and do nothing for lerim. */
function substitute(sources: Record<string, string>): Plugin {
  return {
    name: "substitute",
    resolveId: (id) => (id in sources ? `\0${id}.cjs` : null),
    load: (id) => (id.startsWith("\0") ? sources[id.slice(1, -".cjs".length)] : null),
  };
}

/** Ships the licence of each package that is in the bundle. */
const licences: Plugin = {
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
const pageStyles: Plugin = {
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

const stampBuild = patch("lib/storage/digest/build-id.ts", { '"unbuilt"': JSON.stringify(buildId()) });

/** Tells the launcher which chunk to start with. */
const launcher: Plugin = {
  name: "launcher",
  transform(code) {
    const main = readdirSync("dist/cli").find((name) => name.startsWith("main-"));
    return code.replace("load(MAIN_CHUNK)", `load("./${main}")`);
  },
  writeBundle: () => chmodSync(manifest.bin.lerim, 0o755),
};

/** Each chunk costs two reads, so what runs together is kept together. A module joins the first group that needs it. */
const GROUPS = Object.entries({
  read: /lib.(store|operations.core.(view|checked|send-queues|filter))\.ts|cli.output.terminal\.ts/,
  find: /lib.(operations.memories.hits|model.search.score)\.ts/,
  parse: /cli.(run|parse.flags|output.render)\.ts/,
  hook: /cli.hook\.ts|lib.operations.hooks.(context|relevant)\.ts/,
}).map(([name, test], place, all) => ({ name, test, priority: all.length - place }));

export default defineConfig([
  {
    input: "lib/index.ts",
    platform: "node",
    external: (id) => Object.keys(manifest.dependencies).some((name) => id === name || id.startsWith(`${name}/`)),
    plugins: [stampBuild],
    output: { dir: "dist/lib", format: "esm", cleanDir: true },
  },
  {
    input: "cli/main.ts",
    // Both come from code that never runs: gray-matter's JavaScript engine and yargs' config files.
    checks: { eval: false, emptyImportMeta: false },
    // Its UMD build hides its requires from the bundler.
    resolve: { alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" } },
    platform: "node",
    plugins: [
      stampBuild,
      licences,
      substitute({
        // Help text is ASCII, and the real one loads Unicode tables for 40 ms.
        "string-width": "module.exports = (text) => text.length;",
        // Git too compresses loose objects at level 1.
        pako: `const zlib = require("node:zlib");
          module.exports = { deflate: (bytes) => zlib.deflateSync(bytes, { level: 1 }), inflate: zlib.inflateSync };`,
        // Node's own sets up process.stderr as it loads.
        assert: `const check = (holds) => { if (!holds) throw new Error("Assertion failed"); };
          const strictEqual = (a, b) => check(a === b);
          module.exports = { equal: strictEqual, strictEqual, notStrictEqual: (a, b) => check(a !== b) };`,
        // lerim ships none of yargs' translations.
        y18n: `const { format } = require("node:util");
          const __n = (one, many, count, ...rest) => format(count === 1 ? one : many, ...rest);
          module.exports = () => ({ __: format, __n, setLocale() {}, getLocale: () => "en" });`,
        // lerim gives proper-lockfile a file system of its own.
        "graceful-fs": 'module.exports = require("node:fs");',
      }),
      // js-yaml would load a JavaScript parser for !!js/function, which lerim's schema does not have.
      patch("js-yaml/type/js/function.js", { "_require('esprima')": "undefined" }),
      // Left to choose, isomorphic-git takes the web's streams and crypto, which cost Node 30 ms to set up.
      patch("isomorphic-git/index.cjs", {
        "let supportsCompressionStream = null": "let supportsCompressionStream = false",
        "let supportsSubtleSHA1 = null": "let supportsSubtleSHA1 = false",
      }),
      // yargs would check each of lerim's own calls against its signature, and prepare to load config files.
      patch("yargs/build/lib/argsert.js", { "    try {": "    return;\n    try {" }),
      patch("yargs-parser/build/lib/index.js", {
        "import { createRequire } from 'node:module';": "const createRequire = undefined;",
      }),
      // It would also set up process.stdout for the terminal's width, and look for settings in a package.json.
      patch("yargs/lib/platform-shims/esm.mjs", {
        "typeof process.stdout.columns !== 'undefined'": "false",
        "findUp: escalade": "findUp: () => undefined",
        "import escalade from 'escalade/sync'": "",
        "import { createRequire } from 'node:module';": "",
        "createRequire(import.meta.url)": "undefined",
        "fileURLToPath(import.meta.url)": "''",
      }),
    ],
    output: {
      dir: "dist/cli",
      format: "cjs",
      cleanDir: true,
      dynamicImportInCjs: false,
      codeSplitting: { groups: GROUPS },
      entryFileNames: "[name]-[hash].cjs",
      chunkFileNames: "[name]-[hash].cjs",
      minify: { mangle: false, compress: false, codegen: { removeWhitespace: true } },
    },
  },
  {
    input: { page: "lib/report-page/main.ts" },
    platform: "browser",
    plugins: [licences, pageStyles],
    output: { dir: "dist/page", format: "esm", cleanDir: true, minify: true, comments: false },
  },
  { input: "cli/bin.ts", platform: "node", plugins: [launcher], output: { file: manifest.bin.lerim, format: "cjs" } },
]);

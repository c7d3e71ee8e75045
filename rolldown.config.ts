import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "rolldown";
import { licences, pageStyles } from "./.ci/build/assets.js";
import { chunkGroups, patch, substitute } from "./.ci/build/guarded-plugins.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** Changes whenever the code that fills a cache does, so that old caches are never read. */
function buildId(): string {
  const hash = createHash("sha1").update(JSON.stringify(manifest.dependencies));
  for (const path of readdirSync("lib", { recursive: true, encoding: "utf8" }).sort()) {
    if (path.endsWith(".ts")) hash.update(readFileSync(join("lib", path)));
  }
  return hash.digest("hex");
}

const stampBuild = patch("lib/storage/digest/build-id.ts", { '"unbuilt"': JSON.stringify(buildId()) });

/** Tells the launcher which chunk to start with. */
const launcher: Plugin = {
  name: "launcher",
  transform(code, id) {
    if (!this.getModuleInfo(id)?.isEntry) return null;
    const main = readdirSync("dist/cli").find((name) => name.startsWith("main-"));
    const declared = "declare const MAIN_CHUNK: string;";
    if (!main || !code.includes(declared)) this.error("The launcher has no main chunk to load.");
    return code.replace(declared, `const MAIN_CHUNK = "./${main}";`);
  },
  writeBundle: () => chmodSync(manifest.bin.lerim, 0o755),
};

/** For a default import, each chunk would copy the hundred members of `fs` as it loads. */
const plainFs: Plugin = {
  name: "plain fs",
  transform: (code) => code.replace('import fs from "node:fs";', 'const fs = process.getBuiltinModule("node:fs");'),
};

/** Each chunk costs two reads, so what runs together is kept together. */
const groups = chunkGroups({
  read: [
    "lib/store.ts",
    "lib/operations/core/with-view.ts",
    "lib/operations/core/checked.ts",
    "lib/operations/core/cautions.ts",
    "lib/operations/core/send-queues.ts",
    "lib/operations/core/filter.ts",
    "lib/operations/core/project-paths.ts",
    "cli/output/terminal.ts",
  ],
  find: ["lib/operations/memories/hits.ts", "lib/model/search/search-of.ts", "lib/model/search/best-rows.ts"],
  parse: ["cli/run.ts", "cli/parse/flags.ts", "cli/output/render.ts"],
  search: ["lib/operations/memories/search.ts"],
  hook: [
    "cli/hook/run.ts",
    "lib/operations/hooks/context.ts",
    "lib/operations/hooks/relevant.ts",
    "lib/operations/hooks/tool-use.ts",
  ],
});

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
      groups,
      plainFs,
      // These cost start-up time and do nothing for lerim.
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
      // package.json pins each patched package.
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
      externalLiveBindings: false,
      entryFileNames: "[name]-[hash].cjs",
      chunkFileNames: "[name]-[hash].cjs",
      minify: { mangle: false, compress: true, codegen: { asciiOnly: true } },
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

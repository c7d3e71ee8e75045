import fs from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { DATA } from "./data.js";
import { growth } from "./growth.js";
import { hook } from "./hook.js";
import { intake } from "./intake.js";
import { purge } from "./purge.js";
import { ranking } from "./ranking.js";
import { real } from "./real.js";
import { report } from "./report.js";
import { rule } from "./rule.js";
import { simulation } from "./simulation.js";
import { speed } from "./speed.js";

const NEED_DATA = { real, ranking, rule, hook };
const SECTIONS = { ...NEED_DATA, speed, intake, report, growth, purge, simulation };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: "string", default: "100,1000,10000,100000" },
    only: { type: "string" },
    repos: { type: "string" },
    real: { type: "boolean" },
    each: { type: "boolean" },
  },
});
const options = { ...values, sizes: values.sizes.split(",").map(Number) };

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
for (const name of positionals.length ? positionals : Object.keys(SECTIONS)) {
  if (!SECTIONS[name]) throw new Error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
  if (name in NEED_DATA && !fs.existsSync(DATA))
    console.log(`\nSkipping ${name}: no data in ${DATA}. Set LERIM_BENCH_DATA.`);
  else await SECTIONS[name](options);
}

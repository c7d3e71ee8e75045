import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { AGENTS } from "./agents/index.js";

/** Some of the agents need a later Node than lerim does. */
const NODE_VERSION = "22.24.0";

const FOLDER = resolve(process.env.LERIM_AGENTS_DIR || join(homedir(), ".cache/lerim-agents"));
export const PROGRAMS = join(FOLDER, "node_modules/.bin");

function installedVersion(name) {
  const manifest = join(FOLDER, "node_modules", name, "package.json");
  return fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, "utf8")).version : undefined;
}

/** The pinned packages that the folder lacks, as `name@version`. */
export function missingPackages() {
  return [{ package: "node", version: NODE_VERSION }, ...AGENTS]
    .filter((pin) => installedVersion(pin.package) !== pin.version)
    .map((pin) => `${pin.package}@${pin.version}`);
}

export function install() {
  const missing = missingPackages();
  if (missing.length === 0) return;
  fs.mkdirSync(FOLDER, { recursive: true });
  const args = ["install", "--prefix", FOLDER, "--save-exact", "--no-audit", "--no-fund", ...missing];
  execFileSync("npm", args, { cwd: FOLDER, stdio: "inherit" });
}

// Builds the package for `npm ci`, `npm pack` and installs from a git URL.
import { execSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";

// In `npm install --global <git URL>`, npm passes --global on to the install that should fetch the build tools.
// That one fetches nothing, and swaps the package's folder for a link to this clone, which is soon deleted.
if (!fs.existsSync("node_modules/rolldown")) {
  execSync("npm ci --global=false --prefix . --include=dev --ignore-scripts", { stdio: "inherit" });
}
const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global_prefix: prefix = "" } = process.env;
const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/lerim");
if (fromGit && fs.existsSync(installed) && fs.realpathSync(installed) === fs.realpathSync(".")) {
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}

execSync("npm run build", { stdio: "inherit" });

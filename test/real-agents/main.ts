// Installs the agents, which needs the network, then runs their tests with none. Arguments go to vitest.
import { spawnSync } from "node:child_process";
import { install } from "./install.js";

if (process.platform !== "linux") throw new Error("The real agents run in a network namespace, which needs Linux.");
install();
const script = 'ip link set lo up && exec vitest run --project agents "$@"';
const args = ["--map-root-user", "--net", "sh", "-c", script, "sh", ...process.argv.slice(2)];
const { status, error } = spawnSync("unshare", args, { stdio: "inherit" });
if (error) throw error;
process.exitCode = status ?? 1;

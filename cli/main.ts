import { lifetime } from "../lib/operations/core/lifetime.js";
import { exit } from "./output/terminal.js";

const argv = process.argv.slice(2);
lifetime.oneCommand = true;

// A hook runs on every prompt and tool call, so it goes past the command-line parser.
if (argv[0] === "hook" && !argv.includes("--help") && !argv.includes("-h")) {
  import("./hook/run.js")
    .then(({ runHook, hookArguments }) => runHook(hookArguments(argv.slice(1))))
    .then(() => exit(0));
} else {
  import("./run.js").then(({ runCommandLine }) => runCommandLine(argv)).then(exit);
}

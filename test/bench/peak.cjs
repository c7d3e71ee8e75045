// Preloaded into lerim: ends stderr with its peak resident memory in kilobytes.
process.on("exit", () => require("node:fs").writeSync(2, `\n${process.resourceUsage().maxRSS}`));

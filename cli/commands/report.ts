import { type Command, command } from "../parse/command.js";

const report = command({
  usage: "report",
  summary: "Write the project's memory as one HTML page",
  options: {
    out: { type: "string", describe: "A file to publish, without what was forgotten, deleted or edited away" },
    all: { type: "boolean", describe: "Let --out hold those too, as the default file does" },
    force: { type: "boolean", describe: "Let --out replace a file that is not an earlier report" },
    open: { type: "boolean", describe: "Show the page in your browser" },
  },
  examples: ["lerim report --open", "lerim report --out public/index.html"],
  run: (store, args) => store.report(args),
  render: ({ path }) => path,
});

export const commands: Command[] = [report];

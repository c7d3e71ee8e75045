import { expect, test } from "vitest";
import { GLOBAL_OPTIONS } from "../../cli/parse/parse.js";
import { TOPICS } from "../../cli/registry.js";

const cell = (text) => text.replaceAll("|", "\\|").replace(/<(\w+)>/g, "`<$1>`");

function argumentTable(positionals = {}, options = {}) {
  const rows = [
    ...Object.entries(positionals).map(([name, positional]) => [name, positional]),
    ...Object.entries(options).map(([name, option]) => [`--${name}`, option]),
  ].map(([name, { describe, choices, alias, demandOption, default: fallback }]) => {
    const also = alias ? `, \`${alias[1] ? "--" : "-"}${alias}\`` : "";
    const meaning = describe + (choices ? `: ${choices.map((choice) => `\`${choice}\``).join(", ")}` : "");
    return `| \`${name}\`${also} | ${cell(meaning)} | ${demandOption ? "required" : fallback === undefined ? "" : `\`${fallback}\``} |`;
  });
  return rows.length ? ["| Argument | Meaning | Default |", "|---|---|---|", ...rows, ""] : [];
}

test("docs/commands.md is what the commands declare; `npm run docs` rewrites it", async () => {
  const lines = [
    "# Commands",
    "",
    "Generated from the commands by `npm run docs`. Every command takes these flags:",
    "",
    ...argumentTable({}, GLOBAL_OPTIONS),
    "Results go to stdout; notes and errors go to stderr. Exit codes: 0 success (no hits included), 1 failure or refusal,",
    '2 usage. Under `--json` a failure prints `{"error": {"code", "message", "hint"}}`. Text that looks like a flag goes',
    "after `--`. The [library page](library.md) describes the JSON.",
    "",
  ];
  for (const { title, load } of TOPICS) {
    lines.push(`## ${title}`, "");
    for (const { usage, summary, positionals, options, examples } of (await load()).commands) {
      lines.push(
        `### \`lerim ${usage}\``,
        "",
        `${summary}.`,
        "",
        ...argumentTable(positionals, options),
        "```sh",
        ...examples,
        "```",
        "",
      );
    }
  }
  await expect(lines.join("\n")).toMatchFileSnapshot("../../docs/commands.md");
});

import { CHECKS } from "./checks.js";

function markdownTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const [head, ...body] = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])));
  return [head, widths.map((width) => "-".repeat(width)), ...body].map((row) => `| ${row.join(" | ")} |\n`).join("");
}

/** The manual's table, from each run's `{ agent, version, setup, held }`. */
export function checkedTable(runs) {
  const columns = [...new Set(runs.map((run) => run.agent))].map((agent) => runs.filter((run) => run.agent === agent));
  // A setup in which nothing works has a row of its own that says so.
  const works = (run) => Object.values(run.held).includes(true);
  const row = (label, cell) => [label, ...columns.map(cell)];
  const mark = (isTrue) => (isTrue ? "yes" : "no");
  return markdownTable([
    row("", ([run]) => run.agent.title),
    row("Version", ([run]) => run.version),
    ...Object.entries(CHECKS).map(([check, label]) =>
      row(label, (own) => mark(own.some(works) && own.filter(works).every((run) => run.held[check]))),
    ),
    ...columns[0].map(({ setup }, i) => row(`Started ${setup.name}`, (own) => mark(works(own[i])))),
  ]);
}

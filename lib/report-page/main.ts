/** Lays out the report, and redraws the open section when the date or the section changes. */

import { DATA_ELEMENT, type ReportData } from "../model/report/data.js";
import { printable } from "../model/text/plain-text.js";
import { attentionIn } from "./attention.js";
import { attentionView } from "./attention-view.js";
import { changesIn } from "./changes.js";
import { changesView } from "./changes-view.js";
import { dateView } from "./date-view.js";
import { dateText } from "./days.js";
import { type Child, element, nodes, quiet } from "./dom.js";
import { habitsIn, habitsView } from "./habits-view.js";
import { searchView } from "./search-view.js";
import { isMemory, Standing } from "./standing.js";

const SECTIONS = ["Memories", "Changes", "Habits", "Attention"] as const;

interface Section {
  /** Shown beside its name. */
  count: number;
  late?: number;
  content(): Child[];
}

const data: ReportData = JSON.parse(document.getElementById(DATA_ELEMENT)?.textContent ?? "");
const search = searchView(data.entries);
const links = SECTIONS.map((name) => element("a", { href: `#${name.toLowerCase()}` }));
const main = element("main");
let standing = new Standing(data);

function sections(): Record<(typeof SECTIONS)[number], Section> {
  const [changes, habits, attention] = [changesIn(standing), habitsIn(standing), attentionIn(standing)];
  return {
    Memories: {
      count: standing.entries.filter((entry) => isMemory(entry) && standing.isLive(entry.id)).length,
      content: () => {
        search.show(standing);
        return [search.root];
      },
    },
    Changes: { count: changes.length, content: () => [changesView(changes.toReversed())] },
    Habits: {
      count: habits.length,
      late: habits.filter(({ late }) => late).length,
      content: () => [habitsView(habits, standing.now)],
    },
    Attention: {
      count: Object.values(attention).flat().length,
      content: () => attentionView(attention, standing.isPast),
    },
  };
}

function draw(): void {
  const open = links.find(({ hash }) => hash === location.hash) ?? links[0];
  const all = sections();
  for (const [i, name] of SECTIONS.entries()) {
    const { count, late, content } = all[name];
    const tally = element(
      "span",
      { class: "count" },
      count.toLocaleString("en"),
      late ? element("em", {}, ` (${late} late)`) : null,
    );
    links[i].replaceChildren(`${name} `, tally);
    links[i].ariaCurrent = links[i] === open ? "page" : null;
    if (links[i] === open) main.replaceChildren(...nodes(...content()));
  }
}

function goToSearch(event: KeyboardEvent): void {
  const isTyping = event.target === search.input || event.target instanceof HTMLSelectElement;
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!search.root.isConnected) {
    history.pushState(null, "", links[0].hash);
    draw();
  }
  search.input.focus();
}

document.title = `${printable(data.title)} · lerim`;
document.body.prepend(
  element(
    "header",
    {},
    element(
      "div",
      { class: "heading" },
      element("h1", {}, data.title),
      quiet(`lerim report of ${dateText(data.generated)}`),
    ),
    dateView(data, (until) => {
      standing = new Standing(data, until);
      draw();
    }).root,
    element("nav", { "aria-label": "Sections" }, ...links),
  ),
  main,
);
addEventListener("hashchange", draw);
addEventListener("keydown", goToSearch);
draw();

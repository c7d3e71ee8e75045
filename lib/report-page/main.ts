/** Lays out the report, and redraws it when its address changes. */

import { DATA_ELEMENT, type ReportData } from "../model/report/data.js";
import { printable } from "../model/text/plain-text.js";
import { currentAddress, followAddress, go, linkTo, SECTIONS, type Section } from "./address.js";
import { attentionIn } from "./attention.js";
import { attentionView } from "./attention-view.js";
import { changesIn } from "./changes.js";
import { changesView } from "./changes-view.js";
import { contentsView } from "./contents-view.js";
import { dateView } from "./date-view.js";
import { dateText, dayNamed, dayOf, dayText, endOf } from "./days.js";
import { type Child, element, nodes, quiet } from "./dom.js";
import { foldersView } from "./folders-view.js";
import { habitsIn, habitsView } from "./habits-view.js";
import { focusOpenHit } from "./hit-list.js";
import { searchView } from "./search-view.js";
import { indexAhead } from "./segments.js";
import { isMemory, Standing } from "./standing.js";

interface SectionView {
  /** Shown beside its name. */
  count?: number;
  late?: number;
  content(): Child[];
}

const data: ReportData = JSON.parse(document.getElementById(DATA_ELEMENT)?.textContent ?? "");
const search = searchView(data.entries);
const folders = foldersView();
const date = dateView(data, (until) => go({ day: until === undefined ? "" : dateText(until) }));
const links = SECTIONS.map(() => element("a"));
const contents = element("div");
const main = element("main");
/** Worked out once for a day, and not for each keystroke. */
let drawn: { day: string; standing: Standing; all: Record<Section, SectionView> } | undefined;

/** The end of a day; nothing for the report's own day, a later one, or what is no day. */
function untilOf(day: string): number | undefined {
  const named = dayNamed(day);
  const isPast = /^[1-9]\d{3}-\d\d-\d\d$/.test(day) && named < dayOf(data.generated) && dayText(named) === day;
  return isPast ? endOf(named) : undefined;
}

function sections(standing: Standing): Record<Section, SectionView> {
  const [changes, habits, attention] = [changesIn(standing), habitsIn(standing), attentionIn(standing)];
  return {
    memories: {
      count: standing.entries.filter((entry) => isMemory(entry) && standing.isLive(entry.id)).length,
      content: () => {
        search.show(standing);
        return [search.root];
      },
    },
    folders: {
      content: () => {
        folders.show(standing);
        return [folders.root];
      },
    },
    changes: { count: changes.length, content: () => [changesView(changes.toReversed())] },
    habits: {
      count: habits.length,
      late: habits.filter(({ late }) => late).length,
      content: () => [habitsView(habits, standing.now)],
    },
    attention: {
      count: attention.length,
      content: () => attentionView(attention, standing.isPast),
    },
  };
}

function draw(): void {
  const { day, section: open } = currentAddress();
  if (drawn?.day !== day) {
    const standing = new Standing(data, untilOf(day));
    drawn = { day, standing, all: sections(standing) };
    date.show(untilOf(day));
    contents.replaceChildren(contentsView(standing));
  }
  for (const [i, section] of SECTIONS.entries()) {
    const { count, late } = drawn.all[section];
    const tally = element(
      "span",
      { class: "count" },
      count?.toLocaleString("en"),
      late ? element("em", {}, ` (${late} late)`) : null,
    );
    links[i].replaceChildren(`${section[0].toUpperCase()}${section.slice(1)} `, tally);
    links[i].href = linkTo({ section });
    links[i].ariaCurrent = section === open ? "page" : null;
  }
  const content = nodes(...drawn.all[open].content());
  // A view that is put back loses the focus.
  if (content[0] !== main.firstChild) main.replaceChildren(...content);
}

function goToSearch(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("select, input:not([type=range], [type=checkbox])");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!search.root.isConnected) go({ section: "memories", path: "", memory: "", since: "" });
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
    contents,
    date.root,
    element("nav", { "aria-label": "Sections" }, ...links),
  ),
  main,
);
addEventListener("keydown", goToSearch);
followAddress(draw, focusOpenHit);
requestAnimationFrame(() => drawn && indexAhead(drawn.standing));

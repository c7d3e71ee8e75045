import { baseOf, tidyGlob } from "../model/cues/glob-text.js";
import type { Labels } from "../model/record/fields.js";
import { readingSentence } from "../model/record/searchable.js";
import { currentAddress, linkTo, memoryLink, recordStep } from "./address.js";
import { changesIn } from "./changes.js";
import { changesView } from "./changes-view.js";
import { facts, marks, origin, titleView, wholeText } from "./claim-view.js";
import { dateText } from "./days.js";
import { type Child, disclosure, element } from "./dom.js";
import { EXCERPT_LENGTH, excerptOf, isOneLiner } from "./excerpt.js";
import type { Hit } from "./finder.js";
import { isMemory, type Standing } from "./standing.js";

/** One result, which opens to its whole text and its chain. The one opened last is in the address. */
export function hitView(standing: Standing, { entry, line, reason }: Hit): HTMLElement {
  const { id, record, edited } = entry;
  const isClaim = record.type === "memory";
  const from = isClaim && record.body.length > EXCERPT_LENGTH ? (line ?? 0) : 0;
  const labels = isClaim
    ? [record.primitive !== "learning" && record.primitive, record.kind, ...record.tags.map((tag) => `#${tag}`)]
    : ["habit"];
  const summary = [
    isMemory(entry) && titleView(entry, from === 0),
    isClaim
      ? excerptOf(record.body, from)
      : element("span", { class: "excerpt", dir: "auto" }, readingSentence(record)),
    facts(...marks(standing, entry), reason, ...(entry.leftOut ? [] : labels), ...origin(entry)),
  ];
  const rest = (): Child[] => {
    const members = standing.timeline.chain(id);
    const chain = changesIn(standing).filter(({ old }) => members.has(old.id));
    return [
      isMemory(entry) && !isOneLiner(entry.record.body) && wholeText(entry),
      isClaim && situations(record),
      facts(
        `Source: ${record.source ?? "not given"}`,
        edited && `Edited ${dateText(edited.at)}${edited.author ? ` by ${edited.author}` : ""}`,
        ...(entry.stale ?? []),
        element("a", { href: memoryLink(id) }, "Link to this"),
      ),
      isClaim && changesView(chain),
    ];
  };
  const details = disclosure(
    summary,
    () => [element("div", { class: "rest" }, ...rest())],
    currentAddress().memory === id,
  );
  // Unlike "toggle", a click comes only from the reader, and before the state changes.
  details.firstElementChild?.addEventListener("click", () => {
    if (!details.open) recordStep({ memory: id });
    else if (currentAddress().memory === id) recordStep({ memory: "" });
  });
  return element("li", { class: "hit", "data-id": id }, details);
}

/** When, for which files and for which commands a memory reaches an agent. */
function situations({ when = [], applies = [], commands = [] }: Partial<Labels>): Child {
  const code = (text: string): HTMLElement => element("code", {}, text);
  const glob = (text: string): HTMLElement =>
    text.startsWith("!")
      ? code(text)
      : element("a", { href: linkTo({ section: "folders", path: baseOf(tidyGlob(text)) }) }, code(text));
  const lists: [string, Child[]][] = [
    ["When", when],
    ["Applies to", applies.map(glob)],
    ["Commands", commands.map(code)],
  ];
  const rows = lists
    .filter(([, items]) => items.length)
    .map(([name, items]) =>
      element("div", {}, element("dt", {}, name), ...items.map((item) => element("dd", { dir: "auto" }, item))),
    );
  return rows.length > 0 && element("dl", { class: "situations" }, ...rows);
}

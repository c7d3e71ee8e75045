import { ownTitle } from "../model/record/own-title.js";
import { readingSentence } from "../model/record/searchable.js";
import { oneLine } from "../model/text/plain-text.js";
import { changesIn } from "./changes.js";
import { changesView } from "./changes-view.js";
import { EXCERPT_LENGTH, facts, marks, origin, wholeText } from "./claim-view.js";
import { dateText } from "./days.js";
import { type Child, disclosure, element } from "./dom.js";
import type { Hit } from "./finder.js";
import { isMemory, type Standing } from "./standing.js";

/** One result, which opens to its whole text and its chain. */
export function hitView(standing: Standing, { entry, line }: Hit): HTMLElement {
  const { id, record, edited } = entry;
  const isClaim = record.type === "memory";
  const title = isClaim && ownTitle(record);
  const body = isClaim ? record.body : readingSentence(record);
  const passage = line === null || body.length <= EXCERPT_LENGTH ? body : body.split("\n", line + 1)[line];
  const excerpt = oneLine(passage, EXCERPT_LENGTH);
  const labels = isClaim
    ? [record.primitive !== "learning" && record.primitive, record.kind, ...record.tags.map((tag) => `#${tag}`)]
    : ["habit"];
  const summary = [
    title && element("strong", { dir: "auto" }, title),
    element("span", { class: "excerpt", dir: "auto" }, excerpt),
    facts(...marks(standing, entry), ...labels, ...origin(entry)),
  ];
  const rest = (): Child[] => {
    const members = standing.timeline.chain(id);
    const chain = changesIn(standing).filter(({ old }) => members.has(old.id));
    return [
      isMemory(entry) && excerpt !== body && wholeText(entry),
      facts(
        `Source: ${record.source ?? "not given"}`,
        edited && `Edited by hand ${dateText(edited.at)}${edited.author ? ` by ${edited.author}` : ""}`,
        ...(entry.stale ?? []),
        isClaim && !chain.length && "No earlier or later claim",
      ),
      chain.length > 0 && changesView(chain),
    ];
  };
  return element(
    "li",
    { "data-id": id },
    disclosure(summary, () => [element("div", { class: "rest" }, ...rest())]),
  );
}

import { accepts } from "../model/record/label-filter.js";
import type { ReportEntry } from "../model/report/data.js";
import { counted } from "../model/text/plain-text.js";
import { element } from "./dom.js";
import { Finder, type Hit } from "./finder.js";
import { hitView } from "./hit-view.js";
import { paged } from "./paged.js";
import type { Standing } from "./standing.js";

export interface SearchView {
  root: HTMLElement;
  input: HTMLInputElement;
  show(standing: Standing): void;
}

function choice(name: string, values: readonly string[]): HTMLSelectElement {
  const options = [...new Set(values.map((value) => value.toLowerCase()))].sort();
  const select = element(
    "select",
    { "aria-label": name },
    element("option", { value: "" }, `Any ${name.toLowerCase()}`),
  );
  for (const value of options) select.append(element("option", { value }, value));
  return select;
}

/** The query, the filters and their results. They keep their values while the date changes. */
export function searchView(entries: readonly ReportEntry[]): SearchView {
  const finder = new Finder(entries);
  const input = element("input", {
    type: "search",
    "aria-label": "Search",
    "aria-keyshortcuts": "/",
    placeholder: "Search, or ask a question",
    autocomplete: "off",
    maxlength: "1000",
  });
  const kind = choice(
    "Kind",
    entries.map(({ record }) => (record.type === "memory" ? record.kind : "habit")),
  );
  const tag = choice(
    "Tag",
    entries.flatMap(({ record }) => (record.type === "memory" ? record.tags : [])),
  );
  const all = element("input", { type: "checkbox" });
  const controls = element(
    "div",
    { class: "controls", role: "search" },
    input,
    kind,
    tag,
    element("label", {}, all, "Closed too"),
  );
  const status = element("p", { class: "quiet", role: "status" });
  const results = element("div");
  let shown: Standing;

  const show = (standing: Standing): void => {
    shown = standing;
    const wanted = { query: input.value, all: all.checked, accept: accepts({ kind: kind.value, tag: tag.value }) };
    const list = element("ol", { class: "hits" });
    const first = (limit: number): Hit[] => {
      const hits = finder.find(standing, { ...wanted, limit });
      status.textContent = describe(hits.length, limit, Boolean(wanted.query.trim()));
      return hits;
    };
    results.replaceChildren(
      list,
      paged(list, first, (hit) => hitView(standing, hit)),
    );
  };
  controls.addEventListener("input", () => show(shown));
  // The index is built while the reader reaches for the first key, and never for one who only looks.
  input.addEventListener("focus", () => requestAnimationFrame(() => setTimeout(() => finder.index())), { once: true });
  return { root: element("div", {}, controls, status, results), input, show };
}

/** One more than is shown is asked for, to learn whether there are more. */
function describe(found: number, limit: number, isSearch: boolean): string {
  if (found === 0) return isSearch ? "Nothing matches." : "No memories.";
  if (found === limit) return `The ${limit - 1} ${isSearch ? "best matches" : "newest"}`;
  return isSearch ? counted(found, "match", "matches") : `${counted(found, "memory", "memories")}, newest first`;
}

import { accepts } from "../model/record/label-filter.js";
import type { ReportEntry } from "../model/report/data.js";
import { counted } from "../model/text/plain-text.js";
import { currentAddress, go } from "./address.js";
import { element, setValue } from "./dom.js";
import { find, type Hit } from "./finder.js";
import { hitList, leadsToHits } from "./hit-list.js";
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

/** An address may name a value that no memory has. It is shown, so that the empty list is explained. */
function setChoice(select: HTMLSelectElement, wanted: string): void {
  const value = wanted.toLowerCase();
  setValue(select, value);
  if (select.value === value) return;
  select.append(element("option", { value }, value));
  select.value = value;
}

/** The query, the filters and their results, as the address has them. */
export function searchView(entries: readonly ReportEntry[]): SearchView {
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

  const show = (standing: Standing): void => {
    const address = currentAddress();
    setValue(input, address.query);
    setChoice(kind, address.kind);
    setChoice(tag, address.tag);
    all.checked = Boolean(address.closed);
    const wanted = { query: address.query, all: all.checked, accept: accepts({ kind: kind.value, tag: tag.value }) };
    const first = (limit: number): Hit[] => {
      const hits = find(standing, { ...wanted, limit });
      status.textContent = describe(hits.length, limit, Boolean(wanted.query.trim()));
      return hits;
    };
    results.replaceChildren(hitList(standing, first));
  };
  input.addEventListener("input", () => go({ query: input.value, memory: "" }));
  kind.addEventListener("input", () => go({ kind: kind.value, memory: "" }));
  tag.addEventListener("input", () => go({ tag: tag.value, memory: "" }));
  all.addEventListener("input", () => go({ closed: all.checked ? "yes" : "" }));
  leadsToHits(input, results);
  return { root: element("div", {}, controls, status, results), input, show };
}

/** One more than is shown is asked for, to learn whether there are more. */
function describe(found: number, limit: number, isSearch: boolean): string {
  if (found === 0) return isSearch ? "Nothing matches." : "No memories.";
  if (found === limit) return `The ${limit - 1} ${isSearch ? "best matches" : "newest"}`;
  return isSearch ? counted(found, "match", "matches") : `${counted(found, "memory", "memories")}, newest first`;
}

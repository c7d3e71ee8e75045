import { baseOf, tidyGlob } from "../model/cues/glob-text.js";
import { counted } from "../model/text/plain-text.js";
import { currentAddress, go, linkTo } from "./address.js";
import { type Child, element, setValue } from "./dom.js";
import { folderIn } from "./folders.js";
import { hitList, leadsToHits } from "./hit-list.js";
import { pagedList } from "./paged.js";
import type { Standing } from "./standing.js";

export interface FoldersView {
  root: HTMLElement;
  show(standing: Standing): void;
}

function pathLink(path: string, ...children: Child[]): HTMLElement {
  return element("a", { href: linkTo({ section: "folders", path }) }, ...children);
}

function trail(names: readonly string[]): HTMLElement {
  const steps = names.flatMap((name, i) => [" / ", pathLink(names.slice(0, i + 1).join("/"), name)]);
  return element("p", { class: "trail" }, pathLink("", "Project"), ...steps);
}

/** What is known about the folder or file of the address, with links up to its folders and down to its parts. */
export function foldersView(): FoldersView {
  const input = element("input", {
    type: "search",
    "aria-label": "Folder or file",
    placeholder: "A folder or file, from the project's root",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: "1000",
  });
  const [place, results] = [element("div", { class: "place" }), element("div")];
  const status = element("p", { class: "quiet", role: "status" });

  const show = (standing: Standing): void => {
    setValue(input, currentAddress().path);
    const path = baseOf(tidyGlob(input.value.trim()));
    const names = path ? path.split("/") : [];
    const { hits, parts } = folderIn(standing, path);
    place.replaceChildren(
      trail(names),
      pagedList("parts", parts, ({ name, memories }) =>
        element(
          "li",
          {},
          pathLink([...names, name].join("/"), name, " ", element("span", { class: "count" }, `${memories}`)),
        ),
      ),
    );
    status.textContent = hits.length
      ? `${counted(hits.length, "memory", "memories")} about ${path || "the project's files"}, narrowest first`
      : `No memory applies to, cites or names ${path || "a file or folder"}.`;
    results.replaceChildren(hitList(standing, () => hits));
  };
  input.addEventListener("input", () => go({ path: input.value, memory: "" }));
  leadsToHits(input, results);
  const controls = element("div", { class: "controls", role: "search" }, input);
  return { root: element("div", {}, controls, place, status, results), show };
}

import { element } from "./dom.js";

const PAGE = 50;

/**
 * Fills `list` a page at a time, and returns the button that adds the next. `first(count)` gives the first `count`
 * items or more, so that what is never shown need never be found.
 */
export function paged<T>(
  list: HTMLElement,
  first: (count: number) => readonly T[],
  row: (item: T) => HTMLElement,
): HTMLElement {
  const more = element("button", { type: "button", class: "more" }, "Show more");
  const extend = (): HTMLElement[] => {
    const shown = list.childElementCount;
    const items = first(shown + PAGE + 1);
    const rows = items.slice(shown, shown + PAGE).map(row);
    list.append(...rows);
    more.hidden = items.length <= shown + PAGE;
    return rows;
  };
  more.addEventListener("click", () => {
    const [next] = extend();
    next.tabIndex = -1;
    next.focus();
  });
  extend();
  return more;
}

export function pagedList<T>(name: string, items: readonly T[], row: (item: T) => HTMLElement): HTMLElement {
  const list = element("ol", { class: name });
  return element(
    "div",
    {},
    list,
    paged(list, () => items, row),
  );
}

/** What the page shows, kept in the URL's hash: `#memories?query=cache&day=2031-03-05`. */

export const SECTIONS = ["memories", "folders", "changes", "habits", "attention"] as const;

const FIELDS = ["query", "kind", "tag", "closed", "path", "memory", "since", "day"] as const;

export type Section = (typeof SECTIONS)[number];

/**
 * A field that is not set is empty. `memory` is the id of the open one, `path` a folder or file, `closed` is "yes" to
 * list closed memories too, and `since` and `day` are written YYYY-MM-DD.
 */
export type Address = { section: Section } & Record<(typeof FIELDS)[number], string>;

/** Browsers refuse a page that writes to its history as often as a dragged slider changes. */
const SAVE_DELAY = 200;

let current = addressInUrl();
let redraw = (): void => {};
/** The fields that the step under way changes, such as the query while it is typed. */
let changing = "";
let unsaved: number | undefined;

export function currentAddress(): Address {
  return current;
}

function addressInUrl(): Address {
  const [name, ...rest] = location.hash.slice(1).split("?");
  const fields = new URLSearchParams(rest.join("?"));
  return {
    section: SECTIONS.find((section) => section === name) ?? SECTIONS[0],
    ...Object.fromEntries(FIELDS.map((field) => [field, fields.get(field) ?? ""])),
  } as Address;
}

function hashOf(address: Partial<Address>): string {
  const fields = new URLSearchParams(FIELDS.flatMap((field) => (address[field] ? [[field, address[field]]] : [])));
  return `#${address.section ?? SECTIONS[0]}${fields.size ? `?${fields}` : ""}`;
}

/** The `href` of a view. It keeps the chosen day unless it is given one, and nothing else. */
export function linkTo(address: Partial<Address>): string {
  return hashOf({ day: currentAddress().day, ...address });
}

/** The `href` that opens a memory, live or closed, on the chosen day or on `day` ("" for today). */
export function memoryLink(id: string, day: string = currentAddress().day): string {
  return linkTo({ memory: id, day });
}

/** Changes part of the address, as a step that Back undoes, and redraws the page. */
export function go(change: Partial<Address>): void {
  recordStep(change);
  redraw();
}

/** As `go`, for a change that the page already shows. Changes of the same fields in a row are one step. */
export function recordStep(change: Partial<Address>): void {
  const next = { ...current, ...change };
  if (hashOf(next) === hashOf(current)) return;
  const fields = Object.keys(change).join();
  if (fields === changing) {
    clearTimeout(unsaved);
    unsaved = setTimeout(save, SAVE_DELAY);
  } else {
    save();
    history.pushState(null, "", hashOf(next));
  }
  [current, changing] = [next, fields];
}

function save(): void {
  if (unsaved !== undefined) history.replaceState(null, "", hashOf(current));
  clearTimeout(unsaved);
  unsaved = undefined;
}

function endStep(): void {
  save();
  changing = "";
}

/** Calls `draw` now and whenever the address changes, and then `arrive` unless the change came from `go`. */
export function followAddress(draw: () => void, arrive: () => void): void {
  redraw = draw;
  const follow = (): void => {
    current = addressInUrl();
    endStep();
    draw();
    arrive();
  };
  addEventListener("popstate", follow);
  addEventListener("click", endStep, true);
  addEventListener("focusout", endStep);
  follow();
}

import { printable } from "../model/text/plain-text.js";

export type Child = Node | string | false | null | undefined;

/** The one way in for text: a string becomes a text node, less the controls that could reverse or hide it. */
export function nodes(...children: Child[]): (Node | string)[] {
  return children.flatMap((child) => (!child ? [] : typeof child === "string" ? printable(child) : child));
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...nodes(...children));
  return made;
}

/** A `<details>` whose content is made when it is first open. */
export function disclosure(summary: Child[], content: () => Child[], open = false): HTMLDetailsElement {
  const details = element("details", {}, element("summary", {}, ...summary));
  const fill = (): void => details.append(...nodes(...content()));
  details.open = open;
  if (open) fill();
  else details.addEventListener("toggle", fill, { once: true });
  return details;
}

/** Setting a field to what it holds would move its caret. */
export function setValue(field: HTMLInputElement | HTMLSelectElement, value: string): void {
  if (field.value !== value) field.value = value;
}

export function quiet(text: string): HTMLElement {
  return element("p", { class: "quiet" }, text);
}

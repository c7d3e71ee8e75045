/** Markdown as elements. No HTML is ever parsed: stored tags stay text, and nothing made here can fetch anything. */

import MarkdownIt, { type Token } from "markdown-it";
import { element, nodes } from "./dom.js";

const SAFE_LINK = /^(?:https?:\/\/|mailto:)/i;
/** The stars of a glob and the underscores of `__init__.py`, which markdown would take for emphasis and drop. */
const PART_OF_PATH = /(?<=\/)\*{1,2}|\*{1,2}(?=\/)|__\w{1,40}__(?=\.\w)/y;

const parser = new MarkdownIt({ html: false });
parser.inline.ruler.before("emphasis", "path", (state, silent) => {
  PART_OF_PATH.lastIndex = state.pos;
  const [text] = PART_OF_PATH.exec(state.src) ?? [];
  if (!text) return false;
  if (!silent) state.pending += text;
  state.pos += text.length;
  return true;
});

/** A link that leads off the page and can run nothing. Any other keeps only its words. */
function link(target: unknown, withLinks: boolean): HTMLElement {
  const href = String(target);
  return withLinks && SAFE_LINK.test(href) ? element("a", { href, rel: "noreferrer" }) : element("span");
}

function appendInline(root: HTMLElement, tokens: readonly Token[], withLinks: boolean): void {
  const open = [root];
  for (const token of tokens) {
    const parent = open[open.length - 1];
    if (token.nesting < 0) open.pop();
    else if (token.type === "link_open") open.push(parent.appendChild(link(token.attrGet("href"), withLinks)));
    else if (token.nesting > 0) open.push(parent.appendChild(document.createElement(token.tag)));
    else if (token.type === "code_inline") parent.append(element("code", {}, token.content));
    else if (token.type === "hardbreak") parent.append(element("br"));
    else if (token.type === "softbreak") parent.append("\n");
    else if (token.type === "image") {
      const name = token.content ? `[Image: ${token.content}]` : "[Image]";
      parent.appendChild(link(token.attrGet("src"), withLinks)).append(...nodes(name));
    } else parent.append(...nodes(token.content));
  }
}

/** Appends one paragraph's worth, without links, so that it may stand in something that is clicked. */
export function inlineMarkdown(root: HTMLElement, text: string): HTMLElement {
  appendInline(root, parser.parseInline(text, {})[0].children ?? [], false);
  return root;
}

export function markdownView(text: string): HTMLElement {
  const root = element("div", { class: "whole", dir: "auto" });
  const open: HTMLElement[] = [root];
  let above: string[] = [];
  const block = (token: Token): HTMLElement => {
    if (token.type === "heading_open") {
      // Headings nest below the page's own, and skip no level.
      above = [...above.filter((tag) => tag < token.tag), token.tag];
      return document.createElement(`h${Math.min(6, above.length + 1)}`);
    }
    const made = document.createElement(token.hidden ? "span" : token.tag);
    const [start, style] = [token.attrGet("start"), token.attrGet("style")];
    if (start !== null) made.setAttribute("start", String(start));
    // The page's policy refuses the attribute, but not the property.
    if (style) made.style.textAlign = String(style).replace("text-align:", "");
    // It may scroll, which the keyboard must be able to do too.
    if (token.tag === "table") made.tabIndex = 0;
    return made;
  };
  for (const token of parser.parse(text, {})) {
    const parent = open[open.length - 1];
    if (token.nesting < 0) open.pop();
    else if (token.nesting > 0) open.push(parent.appendChild(block(token)));
    else if (token.type === "inline") appendInline(parent, token.children ?? [], true);
    else if (token.type === "hr") parent.append(element("hr"));
    else if (token.tag === "code") parent.append(element("pre", { tabindex: "0" }, element("code", {}, token.content)));
  }
  return root;
}

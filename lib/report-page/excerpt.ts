import MarkdownIt from "markdown-it";
import { shorten } from "../model/text/markdown.js";
import { element } from "./dom.js";
import { inlineMarkdown } from "./markdown-view.js";

export const EXCERPT_LENGTH = 320;
/** Markup and the targets of links take room that the reader does not see. */
const SOURCE_LENGTH = 4 * EXCERPT_LENGTH;
const LINES_READ = 40;

const blockParser = new MarkdownIt({ html: false });
blockParser.core.ruler.enableOnly(["normalize", "block"]);

/** Whether an excerpt shows all that there is: no more lines, and no link. */
export function isOneLiner(text: string): boolean {
  return text.length <= EXCERPT_LENGTH && !/\n|\]\(|<[a-z]+:/i.test(text);
}

/** A few lines of markdown as running text, from a line counted from 0. A heading on the first line is the title's. */
export function excerptOf(text: string, from = 0): HTMLElement {
  const root = element("span", { class: "excerpt", dir: "auto" });
  const tokens = blockParser.parse(text.split("\n", from + LINES_READ).join("\n"), {});
  let [start, end, length] = [0, 0, 0];
  for (const [i, { map, content, tag }] of tokens.entries()) {
    // A cell has the lines of its row.
    if (map) [start, end] = map;
    const within = tokens[i - 1]?.type;
    if (!content || end <= from || (within === "heading_open" && start === 0)) continue;
    const firstLine = start + Number(tokens[i].type === "fence");
    const shown = content
      .split("\n")
      .slice(Math.max(0, from - firstLine))
      .join(" ")
      .slice(0, SOURCE_LENGTH);
    if (length) root.append(/[.:?!]$/.test(root.textContent) ? " " : " · ");
    if (tag === "code") root.append(element("code", {}, shown.trim()));
    else inlineMarkdown(root, within === "heading_open" ? shown.replace(/(?<![:?])$/, ":") : shown);
    length = root.textContent.length;
    if (length > EXCERPT_LENGTH) return cut(root);
  }
  return root;
}

function cut(root: HTMLElement): HTMLElement {
  let room = shorten(root.textContent, EXCERPT_LENGTH).replace(/…$/, "").length;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && room > (texts.currentNode as Text).length) room -= (texts.currentNode as Text).length;
  const rest = new Range();
  rest.selectNodeContents(root);
  rest.setStart(texts.currentNode, Math.min(room, (texts.currentNode as Text).length));
  rest.deleteContents();
  root.append("…");
  return root;
}

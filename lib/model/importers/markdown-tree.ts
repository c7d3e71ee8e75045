import MarkdownIt from "markdown-it";

export type BlockType = "heading" | "paragraph" | "list" | "item" | "table" | "code" | "quote" | "html" | "rule";

/** A block of markdown and where it stands in its file. */
export interface Block {
  type: BlockType;
  /** Its first and last lines, both included. Blank lines after it are not its own. */
  line: number;
  lastLine: number;
  /** Of a heading, from 1 to 6. Otherwise 0. */
  level: number;
  /** What a heading, paragraph, code or HTML block holds, less its markers and indent. Inline markup stays. */
  text: string;
  /** A list's items, and the blocks of an item or a quote. */
  children: Block[];
}

const TYPES: Record<string, BlockType | undefined> = {
  heading_open: "heading",
  paragraph_open: "paragraph",
  bullet_list_open: "list",
  ordered_list_open: "list",
  list_item_open: "item",
  table_open: "table",
  fence: "code",
  code_block: "code",
  blockquote_open: "quote",
  html_block: "html",
  hr: "rule",
};

// Link definitions stay paragraphs, so that every line of text is in some block.
const parser = new MarkdownIt({ html: true }).disable("reference");
parser.core.ruler.enableOnly(["normalize", "block"]);

/** The top-level blocks of a markdown text that has LF line ends and starts on `firstLine`. */
export function markdownTree(text: string, firstLine = 1): Block[] {
  const lines = text.split("\n");
  const top: Block[] = [];
  const open: Block[] = [];
  for (const token of parser.parse(text, {})) {
    const parent = open.at(-1);
    if (parent?.type === "table" && token.type !== "table_close") continue;
    const type = TYPES[token.type];
    if (token.nesting < 0) open.pop();
    else if (type && token.map) {
      let [start, end] = token.map;
      while (end > start + 1 && !lines[end - 1]?.trim()) end--;
      const block: Block = {
        type,
        line: firstLine + start,
        lastLine: firstLine + end - 1,
        level: type === "heading" ? Number(token.tag[1]) : 0,
        text: token.content,
        children: [],
      };
      (parent?.children ?? top).push(block);
      if (token.nesting > 0) open.push(block);
    } else if (parent) parent.text = token.content;
  }
  return top;
}

/** These blocks and all within them, in the order written. */
export function everyBlock(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block) => [block, ...everyBlock(block.children)]);
}

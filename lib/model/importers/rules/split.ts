/** Cuts a page of rules into rules that each make sense alone. */
import { joinLines, shorten } from "../../text/markdown.js";
import { type Block, markdownTree } from "../markdown-tree.js";

export interface Rule {
  /** Its headings, the lead-ins of the lists that it stands in, and its own text. */
  body: string;
  line: number;
}

/** Steps, or an item and the items below it, stay together up to this length. */
const TOGETHER = 600;
/** A longer lead-in is a rule of its own, and its items repeat only its end. */
const LEAD = 240;
const HEADINGS_KEPT = 2;
const LEADS_KEPT = 3;
const MARKER = /^\s*(?:[-*+•]|\d+[.)])(?:\s+|$)/;
const ONLY_INCLUDES = /^(?:@\S+\.mdc?\s*)+$/i;
const LABEL = /^(\*\*|__)[^*_\n]{1,80}\1:?$/;
const SENTENCE_END = /[.!?。！？][*_`)"']{0,4}$/;

function endsInColon(text: string): boolean {
  return /[:：][*_]{0,3}$/.test(text.slice(-4));
}

function introduces(text: string): boolean {
  return (
    endsInColon(text) || !SENTENCE_END.test(text.slice(-5)) || /\b(?:following|below|these)\b/i.test(text.slice(-LEAD))
  );
}

function asLead(text: string): string {
  const line = joinLines(text);
  const end = line.length <= LEAD ? line : shorten(line.split(/(?<=[.!?]) (?=[A-Z*])/).at(-1) as string, LEAD);
  return endsInColon(end) || SENTENCE_END.test(end) ? end : `${end}:`;
}

/** A paragraph's text, or its lines where each is a statement, as in a file of plain text. */
function statementsOf(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  const isOwn = (line: string, i: number): boolean =>
    /^•/.test(line) || (!/^\p{Ll}/u.test(line) && (SENTENCE_END.test(line.slice(-5)) || (!i && endsInColon(line))));
  return (lines.length > 3 || text.includes("\n•")) && lines.every(isOwn) ? lines : [text];
}

/** `topic` stands in for a heading above text that has none. `text` has LF line ends. */
export function splitRules(text: string, firstLine: number, topic: string): Rule[] {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const rules: Rule[] = [];
  const headings: Block[] = [];

  const source = (first: Block, last: Block = first): string => {
    const own = lines.slice(first.line - firstLine, last.lastLine - firstLine + 1);
    const marker = first.type === "list" ? null : MARKER.exec(own[0]);
    const margin = marker ? marker[0].length : Math.max(0, own[0].search(/\S/));
    if (marker) own[0] = own[0].slice(margin);
    return own
      .map((line, i) => (marker && !i ? line : line.slice(0, margin).trimStart() + line.slice(margin)))
      .join("\n")
      .trimEnd();
  };

  const add = (own: string, line: number, leads: readonly string[]): void => {
    if (!/[\p{L}\p{N}]/u.test(own) || ONLY_INCLUDES.test(own)) return;
    // A heading that is only the file's name says nothing.
    const named = headings.map((block) => block.text).filter((name) => name && !/^[\w.-]+\.mdc?$/i.test(name));
    const above =
      named
        .slice(-HEADINGS_KEPT)
        .map((name) => shorten(joinLines(name), LEAD))
        .join(" > ") || topic;
    const context = [...(above ? [asLead(above)] : []), ...leads.slice(-LEADS_KEPT)].join(" ");
    const opensBlock = /^(?:```|~~~|[|><]|[-*+] |\d+[.)] )/.test(own);
    rules.push({ body: context ? `${context}${opensBlock ? "\n\n" : " "}${own}` : own, line });
  };

  const addList = (list: Block, leads: readonly string[]): void => {
    const items = list.children;
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      // Where indents were lost, an item introduces some of those after it, and nothing says how many.
      if (items[at + 1] && item.children.length === 1 && endsInColon(item.children[0].text)) {
        const span = (): Block => ({ ...list, line: item.line, lastLine: items[at].lastLine });
        do at++;
        while (
          items[at + 1] &&
          !endsInColon(items[at + 1].children[0]?.text ?? "") &&
          source(span()).length < TOGETHER
        );
        add(source(span()), item.line, leads);
        continue;
      }
      const whole = source(item);
      const [first, ...rest] = item.children;
      const nested = rest.filter(({ type }) => type === "list");
      if (whole.length <= TOGETHER || !nested.length) add(whole, item.line, leads);
      else if (first.type !== "paragraph" || rest[0].type === "list") walk(item.children, leads, true);
      else {
        walk([first], leads);
        walk(rest, [...leads, asLead(first.text)]);
      }
    }
  };

  const addParagraph = ({ text, line }: Block, leads: readonly string[]): void => {
    const all = statementsOf(text);
    const lead = all.length > 1 && endsInColon(all[0]) ? [asLead(all.shift() as string)] : [];
    for (const [i, one] of all.entries()) add(one.replace(/^•\s*/, ""), line + lead.length + i, [...leads, ...lead]);
  };

  const walk = (all: readonly Block[], leads: readonly string[], isItem = false): void => {
    const blocks = all
      .map((block, at) => asLabel(block, all[at + 1]))
      .filter(({ type, text }) => type !== "rule" && !(type === "html" && isOnlyMarkup(text)));

    for (let at = 0; at < blocks.length; at++) {
      const [block, next] = [blocks[at], blocks[at + 1]];
      if (block.type === "heading") {
        while (headings.length && (headings.at(-1) as Block).level >= block.level) headings.pop();
        // With nothing below it, a heading is itself the rule.
        const isBare = !next || (next.type === "heading" && next.level <= block.level);
        if (isBare && block.text.split(" ").length > 3) add(block.text, block.line, leads);
        headings.push(block);
      } else if (block.type === "list") addList(block, leads);
      else if (block.type === "paragraph" && next?.type === "list" && (isItem || introduces(block.text))) {
        at++;
        const isSteps = /^\s*\d/.test(lines[next.line - firstLine]) && source(block, next).length <= TOGETHER;
        if (isSteps || !next.children.some(({ children }) => children.length))
          add(source(block, next), block.line, leads);
        else {
          if (block.text.length > LEAD) addParagraph(block, leads);
          addList(next, [...leads, asLead(block.text)]);
        }
      } else {
        const start = at;
        while (blocks[at + 1] && continues(blocks[at], blocks[at + 1], blocks[at + 2], at > start)) at++;
        if (at === start && block.type === "paragraph") addParagraph(block, leads);
        else add(source(block, blocks[at]), block.line, leads);
      }
    }
  };

  walk(markdownTree(lines.join("\n"), firstLine), []);
  return rules;
}

/** A lone item above a list, an example or a paragraph, such as "2. Stack", is its label. */
function asLabel(block: Block, next: Block | undefined): Block {
  const [only, ...more] = block.type === "list" ? block.children.flatMap(({ children }) => children) : [];
  if (only?.type !== "paragraph" || more.length) return block;
  if (next?.type === "list" || next?.type === "code") return only;
  const isName = only.text.split(" ").length <= 3 && !SENTENCE_END.test(only.text.slice(-5));
  return isName && next?.type === "paragraph" ? { ...only, text: `${only.text}:` } : block;
}

/** A comment, which agents are not meant to read, or tags with no text. */
function isOnlyMarkup(html: string): boolean {
  return !html.replace(/<!--[\s\S]*?(?:-->|$)|<\/?[\w-]+>/g, "").trim();
}

/** Whether `next` is what `block` introduces, or one more example of it. */
function continues(block: Block, next: Block, after: Block | undefined, hasExample: boolean): boolean {
  if (next.type === "code" || next.type === "table") return true;
  if (next.type === "heading" || next.type === "list") return false;
  if (block.type === "paragraph")
    return (endsInColon(block.text) || LABEL.test(block.text)) && after?.type !== "list" && !endsInColon(next.text);
  // "This creates a file" means nothing without the example above it.
  if (next.type === "paragraph" && /^(?:This|That|These|It) /.test(next.text) && after?.type !== "list") return true;
  // "Good:" after a bad example.
  return hasExample && after?.type === "code" && next.type === "paragraph" && next.text.length < 16;
}

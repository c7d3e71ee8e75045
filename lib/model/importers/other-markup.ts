/** As much of reStructuredText and AsciiDoc as decision records use, put in markdown. Every line keeps its number. */

const FENCE = "```";

/** The text of a file as markdown, going by the file's name. */
export function asMarkdown(text: string, path: string): string {
  if (/\.rst$/i.test(path)) return fromRst(text.split("\n")).join("\n");
  return /\.(?:adoc|asciidoc)$/i.test(path) ? fromAsciiDoc(text.split("\n")).join("\n") : text;
}

const ADORNMENT = /^([=\-~^"'`#*+_.:])\1{2,}\s*$/;
const ADMONITION = /^(?:note|warning|important|attention|caution|danger|tip|hint|admonition|seealso|deprecated)$/;

function fromRst(source: readonly string[]): string[] {
  const lines = [...source, ""];
  const styles: string[] = [];
  /** The index after the last line of the block that is indented under this one. */
  const endOfBlock = (start: number): number => {
    const margin = lines[start].search(/\S/);
    let end = start + 1;
    for (let i = end; i < lines.length && (!lines[i].trim() || lines[i].search(/\S/) > margin); i++)
      if (lines[i].trim()) end = i + 1;
    return end;
  };
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    const [, directive, argument] = /^\.\. ([\w-]+):: *(.*)/.exec(line) ?? [];
    const underline = ADORNMENT.exec(lines[i + 1] ?? "")?.[1];
    if (underline && line.trim() && !ADORNMENT.test(line)) {
      const hasOverline = lines[i - 1] === lines[i + 1];
      const style = underline.repeat(hasOverline ? 2 : 1);
      if (!styles.includes(style)) styles.push(style);
      lines.fill("", hasOverline ? i - 1 : i, i + 2);
      lines[i] = `${"#".repeat(Math.min(styles.indexOf(style) + 1, 6))} ${rstInline(line.trim())}`;
    } else if (/^(?:code|sourcecode)/.test(directive ?? "")) {
      const end = endOfBlock(i);
      lines[i] = FENCE + argument;
      lines[end] = `${FENCE}${lines[end].trim() && `\n${lines[end]}`}`;
      i = end;
    } else if (directive) {
      lines[i] = ADMONITION.test(directive) ? rstInline(argument) : directive === "image" ? `![](${argument})` : line;
    } else if (/^\.\.(?:$| (?![[|]|_[^:]+: \S))/.test(line)) {
      lines.fill("", i, endOfBlock(i));
    } else if (line.endsWith("::") && lines[i + 1] === "" && endOfBlock(i) > i + 1 && !lines[endOfBlock(i)].trim()) {
      const end = endOfBlock(i);
      lines[i] = rstInline(line.slice(0, -1));
      lines[i + 1] = lines[end] = FENCE;
      i = end;
    } else lines[i] = rstInline(line.replace(/^:([^:`]+):(?= |$)/, "$1:").replace(/^(\s*)#\. /, "$11. "));
  }
  return lines;
}

function rstInline(text: string): string {
  return text.replace(
    /``([^`]+)``|(?::(?:doc|ref):)?`([^`<>]*)<([^`<>]+)>`_{0,2}|:(?:doc|ref):`([^`]+)`/g,
    (_, code, label, target, name) =>
      code ? `\`${code}\`` : `[${label?.trim() || (target ?? name)}](${target ?? name})`,
  );
}

/** The attributes that say something of the record. The rest set up a renderer. */
const OWN_ATTRIBUTE = /status|date|super[sc]ede|deciders|authors?/i;

function fromAsciiDoc(source: readonly string[]): string[] {
  const attributes = new Map<string, string>();
  const lines: string[] = [];
  /** The delimiter of the comment or the code that is open. */
  let open = "";
  /** In a table: the rows so far, and the index of the row that a cell on a line of its own goes on. */
  let table: { rows: number; row: number | null } | null = null;
  for (const raw of source) {
    const line = raw.trimEnd();
    const [, name, value] = /^:([\w-]+!?):(?: +(.*)|$)/.exec(line) ?? [];
    if (open || /^(?:-{4,}|\.{4,}|\/{4,}|`{3}\w*)$/.test(line)) {
      const isDelimiter = !open || line === open;
      lines.push((open || line)[0] === "/" ? "" : isDelimiter ? FENCE : raw);
      if (isDelimiter) open = open ? "" : line.replace(/\w+$/, "");
    } else if (name) {
      attributes.set(name, (value ?? "").slice(0, 200));
      lines.push(
        OWN_ATTRIBUTE.test(name) ? `${name.replace(/^(?:adr|page)-/, "")}: ${asciiDocInline(value ?? "")}` : "",
      );
    } else if (/^\|={3,}$/.test(line)) {
      table = table ? null : { rows: 0, row: null };
      lines.push("");
    } else if (/^(?:\/\/.*|\[\[.*\]\]|\[[^[\]]*\]|\+|={4,}|\*{4,}|_{4,}|(?:toc|ifn?def|endif)::.*)$/.test(line))
      lines.push("");
    else {
      const text = asciiDocInline(line.replace(/\{([\w-]+)\}/g, (whole, key) => attributes.get(key) ?? whole));
      const cells = text.replace(/^[ahs]\|/, "|");
      if (table && cells[0] === "|") {
        const isLoneCell = !cells.includes("|", 1);
        if (isLoneCell && table.row !== null) {
          lines[table.row] += ` ${cells}`;
          lines.push("");
        } else table = { rows: table.rows + 1, row: lines.push(cells) && isLoneCell ? lines.length - 1 : null };
      } else if (table && line === "") {
        // A first row on one line, with a blank line under it, is the header.
        lines.push(table.rows === 1 && lines.at(-1) ? (lines.at(-1) as string).replace(/[^|]+/g, "---") : "");
        table.row = null;
      } else lines.push(text);
    }
  }
  return lines;
}

function asciiDocInline(text: string): string {
  return text
    .replace(/^={1,6}(?= )/, (marks) => "#".repeat(marks.length))
    .replace(/^\.+ /, "1. ")
    .replace(/^(?:NOTE|WARNING|IMPORTANT|CAUTION|TIP): /, "> ")
    .replace(/^([^:]{1,60})::(?= |$)/, "$1:")
    .replace(/ \+$/, "")
    .replace(/\bimage::?([^\s[\]]{1,500})\[([^[\]]*)\]/g, "![$2]($1)")
    .replace(
      /\b(?:xref:|link:|(?=https?:))([^\s[\]()]{1,500})\[([^[\]]*)\]/g,
      (_, target, label) => `[${label || target}](${target})`,
    )
    .replace(
      /<<([^<>,]+)(?:, ?([^<>]+))?>>/g,
      (_, target, label) => `[${label ?? target}](${target.replace(/#$/, "")})`,
    );
}

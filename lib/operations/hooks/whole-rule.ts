import { importedFrom } from "../../model/importers/rules/rule-source.js";
import { wholeText } from "../briefs/lines.js";
import type { Memory } from "../core/present.js";

const WHOLE_LENGTH = 2000;
const FENCED = /^ *(`{3,}|~{3,})[^`\n]*\n([\s\S]*?)\n *\1$/gm;

/** Each line of code as a span of its own: run together on one line, a comment would swallow the next command. */
function withCodeSpans(text: string): string {
  return text.replace(FENCED, (_all, _fence, code: string) => code.replace(/^ *(\S.*)$/gm, "`$1`"));
}

/** An imported rule with all its text as its title, which is never cut to a passage. Half a rule cannot be followed. */
export function withRuleWhole(memory: Memory): Memory {
  if (!importedFrom(memory.source)?.text || memory.body.length > WHOLE_LENGTH) return memory;
  return { ...memory, title: withCodeSpans(wholeText(memory)), body: "" };
}

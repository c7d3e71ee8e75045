import { type Format, lineEnding, type Setting } from "./setting.js";

/** The setting's lines, with the ending that the file has: git may have converted them. */
function linesFor(text: string, { value }: Setting): string {
  return String(value).replaceAll("\n", lineEnding(text));
}

/** A file that is lerim's from start to end. */
export const wholeFile: Format = {
  blank: "",
  presence: (text, setting) => (!text ? "absent" : text === linesFor(text, setting) ? "standard" : "customised"),
  add: (_text, { value }) => String(value),
  remove: () => null,
};

/** A list of patterns for git, in which a setting is a few lines at the top. */
export const patternList: Format = {
  blank: "",
  presence: (text, setting) => (text.includes(linesFor(text, setting)) ? "standard" : "absent"),
  add: (text, setting) => linesFor(text ?? "", setting) + (text ?? ""),
  remove: (text, setting) => text.replace(linesFor(text, setting), "") || null,
};

import { shortId } from "../../lib/model/record/names.js";
import { staleReasons } from "../../lib/model/record/stale-reasons.js";
import { markdownCode } from "../../lib/model/text/inert-text.js";
import { oneLine } from "../../lib/model/text/plain-text.js";
import type { Memory } from "../../lib/operations/core/present.js";
import type { Diff } from "../../lib/operations/sharing/diff.js";
import { changeLines, changeMarkdown } from "./change-text.js";
import { gist, id } from "./render.js";
import { paint } from "./terminal.js";

const TITLE = "Put in question by the code";
/** What the changes to memory leave of a comment's 65,536 characters, at their longest. */
const SPARE_LENGTH = 5000;
const COMMENT_LENGTH = 65_000;

function reasons(memory: Memory): string[] {
  return staleReasons(memory).map(({ text }) => oneLine(text, 240));
}

export function diffLines(diff: Diff): string[] {
  const { questioned } = diff;
  return [
    ...changeLines(diff, Number.POSITIVE_INFINITY),
    ...(questioned.length ? [paint("bold", `${TITLE} (${questioned.length})`)] : []),
    ...questioned.flatMap((memory) => [
      `  ${id(memory)}  ${gist(memory)}`,
      ...reasons(memory).map((text) => `    ${text}`),
    ]),
  ];
}

export function diffMarkdown(diff: Diff): string[] {
  const { questioned } = diff;
  const lines = changeMarkdown(diff);
  if (!questioned.length) return lines;
  let room = Math.max(SPARE_LENGTH, COMMENT_LENGTH - lines.join("\n").length);
  const items = questioned
    .slice(0, 50)
    .map((memory) =>
      [`- ${shortId(memory.id)} ${markdownCode(gist(memory))}`, ...reasons(memory).map(markdownCode)].join("\n  - "),
    )
    .filter(({ length }) => {
      room -= length + 1;
      return room > 0;
    });
  const rest = questioned.length - items.length;
  return [
    ...lines,
    "",
    `## ${TITLE} (${questioned.length})`,
    "",
    ...items.flatMap((item) => item.split("\n")),
    ...(rest ? [`- and ${rest} more`] : []),
  ];
}

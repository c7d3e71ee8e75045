import { spawnSync } from "node:child_process";
import { isatty } from "node:tty";
import { LerimError, usageError } from "../../model/error.js";
import { flag, hint } from "../../model/hint.js";
import type { Environment } from "../location/environment.js";

/** Editors that can do nothing without a terminal. Others, such as `code --wait` or a script, need none. */
const NEEDS_TERMINAL = /^(\S*\/)?(n?vim?|nano|pico|micro|hx|kak|joe|ed)(\s|$)/;

/** The user's editor, as a function that opens a file and returns once it is closed. */
export function userEditor({ variables, cwd }: Environment): (path: string) => void {
  const editor = variables.VISUAL?.trim() || variables.EDITOR?.trim();
  const instead = hint`say what to change, as with ${flag("text")} or ${flag("tags")}.`;
  if (!editor) throw usageError("No editor is set.", hint`Set $EDITOR, or ${instead}`);
  if (NEEDS_TERMINAL.test(editor) && !isatty(0))
    throw usageError(`There is no terminal for ${editor}.`, hint`Run this in one, or ${instead}`);
  return (path) => {
    // As in git, the variable is a shell command, and the path is only ever its argument.
    const options = { cwd, env: variables, stdio: [0, isatty(1) ? 1 : 2, 2] };
    const { status, signal, error } =
      process.platform === "win32"
        ? spawnSync(`${editor} "${path}"`, { ...options, shell: true })
        : spawnSync("/bin/sh", ["-c", `${editor} "$@"`, editor, path], options);
    if (status !== 0)
      throw new LerimError(
        "editor",
        `The editor "${editor}" failed (${error?.message ?? signal ?? `exit ${status}`}).`,
        {
          hint: "Nothing was changed.",
        },
      );
  };
}

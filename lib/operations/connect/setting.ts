import { LerimError } from "../../model/error.js";

/** One thing that lerim registers in a settings file. */
export interface Setting {
  /** What the user is told it is. */
  label: string;
  /** The keys that lead to the value or, for an item, to the list that holds it. */
  path: readonly string[];
  value: Record<string, unknown> | string;
  /** The value that an earlier lerim wrote, which `connect` replaces and `disconnect` removes. */
  earlier?: Setting["value"];
  /** Makes this an item of a list, told from its neighbours by this pattern in its text or its command line. */
  item?: RegExp;
  /** A top-level key that the agent requires beside the first key of `path`. It comes and goes with that key. */
  companion?: { key: string; value: unknown };
}

/** `customised`: lerim is registered, but not as `connect` would do it, so the setting is the user's. */
export type Presence = "absent" | "standard" | "customised";

/**
 * How to edit one kind of settings file. A null text is a file that does not exist.
 * Removing entries in the reverse order of adding them restores the text exactly.
 * Each method throws a `SettingsFault` for a text that it cannot edit safely.
 */
export interface Format {
  /** What stands for no settings in a file that has to stay. */
  blank: string;
  presence(text: string, setting: Setting): Presence;
  /** Requires the setting to be absent. */
  add(text: string | null, setting: Setting): string;
  /** Requires the setting to be standard. */
  remove(text: string, setting: Setting): string | null;
  /** Gives a standard setting another value, where it stands. Default: it is removed, and added again. */
  replace?(text: string, setting: Setting, value: Setting["value"]): string;
}

export class SettingsFault extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }

  /** The refusal to show for the file that has this fault. */
  in(path: string): LerimError {
    return new LerimError("bad-settings", `${path}:${this.line}: ${this.message}.`, {
      hint: "No file was changed. Correct that line and run the command again.",
    });
  }
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

export function lineEnding(text: string): string {
  return text.match(/\r?\n/)?.[0] ?? "\n";
}

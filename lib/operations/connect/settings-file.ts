import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { LerimError, messageOf } from "../../model/error.js";
import { replaceFile, statOf } from "../../storage/files.js";
import { realPath } from "../../storage/location/locate.js";
import { type Place, pathOf } from "./agent.js";
import { lineAt, SettingsFault } from "./setting.js";

const BOM = "\ufeff";

/** An agent's settings file as it was found. */
export interface SettingsFile {
  place: Place;
  /** Where the bytes are, past any symlinks. */
  target: string;
  /** Without its byte order mark; null when there is no file. */
  text: string | null;
  bom: string;
  mode: number | undefined;
  /** Whether the file itself is a symlink, which would dangle if its target were deleted. */
  linked: boolean;
}

export interface Rewrite {
  file: SettingsFile;
  /** Null deletes the file. */
  text: string | null;
}

function refusal(path: string, cause: string): LerimError {
  return new LerimError("bad-settings", `${path} ${cause}.`, {
    hint: "No file was changed. Replace it with a real file or folder, or move it away.",
  });
}

/** Follows symlinks. In a project, which anyone may have written, they must stay inside it. */
function follow({ base, relative }: Place, inProject: boolean): string {
  const top = realPath(base);
  const names = relative.split("/");
  return names.reduce((folder, name, depth) => {
    const path = join(folder, name);
    if (!statOf(path)) return path;
    if (!fs.existsSync(path)) throw refusal(path, "is a symlink to nothing");
    const real = realPath(path);
    if (inProject && !join(real, "/").startsWith(join(top, "/")))
      throw refusal(path, "is a symlink that leads out of the project");
    const kind = depth === names.length - 1 ? "file" : "folder";
    if (!(kind === "file" ? fs.statSync(real).isFile() : fs.statSync(real).isDirectory()))
      throw refusal(path, `is not a ${kind}`);
    return real;
  }, top);
}

export function readSettings(place: Place, inProject: boolean): SettingsFile {
  const target = follow(place, inProject);
  const stat = statOf(target);
  // An agent may later put tokens into a file of the user's.
  if (!stat) return { place, target, text: null, bom: "", mode: inProject ? undefined : 0o600, linked: false };
  const bytes = fs.readFileSync(target);
  const text = bytes.toString();
  if (!isUtf8(bytes)) throw new SettingsFault(lineAt(text, text.indexOf("\ufffd")), "not UTF-8 text");
  const bom = text.startsWith(BOM) ? BOM : "";
  const linked = statOf(pathOf(place))?.isSymbolicLink() === true;
  return { place, target, text: text.slice(bom.length), bom, mode: stat.mode & 0o7777, linked };
}

function write({ place, target, bom, mode }: SettingsFile, text: string | null): void {
  if (text !== null) {
    fs.mkdirSync(dirname(target), { recursive: true });
    replaceFile(target, bom + text, mode);
    // The umask narrows the mode that a file is created with.
    if (mode !== undefined) fs.chmodSync(target, mode);
    return;
  }
  fs.rmSync(target);
  for (let relative = dirname(place.relative); relative !== "."; relative = dirname(relative)) {
    const folder = join(place.base, relative);
    if (!statOf(folder)?.isDirectory() || fs.readdirSync(folder).length) break;
    fs.rmdirSync(folder);
  }
}

/** Replaces each file in one step. If one cannot be written, those before it are put back. */
export function writeSettings(rewrites: readonly Rewrite[]): void {
  for (const [index, { file, text }] of rewrites.entries()) {
    try {
      write(file, text);
    } catch (cause) {
      for (const done of rewrites.slice(0, index).reverse()) write(done.file, done.file.text);
      throw new LerimError("unwritable-settings", `Cannot write ${pathOf(file.place)}: ${messageOf(cause)}`, {
        hint: "Make its folder writable and run the command again.",
        cause,
      });
    }
  }
}

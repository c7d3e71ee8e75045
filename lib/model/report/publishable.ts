import { maskCredentials } from "../text/credentials.js";

// The look-behinds let a match start only where a word does, which keeps each scan linear.
// `git@host:path` is a remote and `logo@2x.png` a file.
const EMAIL =
  /(?<![\p{L}\p{N}_.%+-])(?!git@[\w.-]+[:/]\w)[\p{L}\p{N}_.%+-]+@(?!\dx\.)(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,}/gu;
const ANYONES_HOME = /(?<![\w.~-])(?:\/home\/|\/Users\/|[A-Za-z]:[\\/]Users[\\/])[\p{L}\p{N}_.-]*[\p{L}\p{N}_]/gu;

export function withoutAddresses(text: string): string {
  return text.includes("@") ? text.replace(EMAIL, "[e-mail address]") : text;
}

/**
 * Makes stored text fit for strangers: no credential, no e-mail address, `~` for anyone's home folder, and for each of
 * this machine's `folders` the name that is given with it. Line numbers stay as they were.
 */
export function publisher(folders: readonly (readonly [path: string, name: string])[]): (text: string) => string {
  const patterns = folders
    // "/" or "/app", which containers use, would take the same word out of every route.
    .filter(([path]) => /[^/\\][/\\]./.test(path) || path === "/root")
    .sort(([a], [b]) => b.length - a.length)
    .map(([path, name]) => {
      const literal = path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      return { pattern: new RegExp(`(?<![\\w.~-])${literal}(?![\\w-])`, "g"), name };
    });
  return (text) =>
    patterns
      .reduce((rest, { pattern, name }) => rest.replace(pattern, name), withoutAddresses(maskCredentials(text)))
      .replace(ANYONES_HOME, "~");
}

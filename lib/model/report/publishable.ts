import { maskCredentials } from "../text/credentials.js";

// The look-behinds let a match start only where a word does, which keeps each scan linear.
// `logo@2x.png` is a file, and `user@host:path` a remote.
const ADDRESS =
  /(?<![\p{L}\p{N}_.%+-])[\p{L}\p{N}_.%+-]+@(?!\dx\.)(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,}(?![\p{L}\p{N}]|\.\p{L}|:[\w/~])/gu;
/** Names that are reserved for private networks, or used so by custom. */
const PRIVATE_HOST = /\.(?:internal|local|localhost|localdomain|lan|home\.arpa)$/i;
/** What stands before a login: the start of a URL, or a command that takes one and its options. */
const BEFORE_LOGIN = /(?::\/\/(?:[^\s/@]*:)?|\b(?:ssh|ssh-copy-id|sftp|mosh)(?: +-\w+(?: +[^\s-]\S*)?)* +)$/;
const LOGIN_REACH = 120;
// Routes begin with `/home/` and `/Users/` too, so it takes a folder below a name to tell a home from one.
const ANYONES_HOME =
  /(?<![\w.~-])(?:[A-Za-z]:[\\/]Users[\\/][\p{L}\p{N}_.-]*[\p{L}\p{N}_]|\/Users\/\p{Ll}[\p{L}\p{N}_.-]*(?=\/)|\/home\/[\p{L}\p{N}_.-]+(?=\/(?:\.\w|(?:Desktop|Documents|Downloads|notes|[Pp]rojects|[Cc]ode|src|dev|work|workspace|repos|git|go)(?![\w-]))))/gu;

export function withoutAddresses(text: string): string {
  if (!text.includes("@")) return text;
  return text.replace(ADDRESS, (found: string, at: number) => {
    const isLogin =
      found.startsWith("git@") ||
      PRIVATE_HOST.test(found) ||
      BEFORE_LOGIN.test(text.slice(Math.max(0, at - LOGIN_REACH), at));
    return isLogin ? found : "[e-mail address]";
  });
}

/**
 * Makes stored text fit for strangers: no credential, no e-mail address, `~` for what is plainly a home folder, and for each of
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

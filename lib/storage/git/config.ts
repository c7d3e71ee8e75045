import type { Git } from "./run.js";

const ACCESS_SETTINGS = "^(core\\.sshcommand|credential\\..*|http\\.proxy)$";

export function readSetting(git: Git, key: string): Promise<string | null> {
  return git.ask(["config", key]);
}

/** The names of the repository's remotes. None outside a repository. */
export async function configuredRemotes(git: Git): Promise<string[]> {
  return (await git.ask(["remote"]))?.split("\n").filter(Boolean) ?? [];
}

/** Where `git pull` and `git push` would go, as git rewrites the addresses. With no setting, `origin` or the first remote. */
export async function currentRemoteUrls(git: Git): Promise<{ fetch: string; push: string } | null> {
  const [names, branch] = await Promise.all([configuredRemotes(git), git.ask(["branch", "--show-current"])]);
  if (!names.length) return null;
  const keys = [`branch.${branch}.pushRemote`, "remote.pushDefault", `branch.${branch}.remote`];
  const chosen = await Promise.all(keys.map((key) => readSetting(git, key)));
  const urlOf = (preferred: (string | null)[], ...flags: string[]): Promise<string> => {
    const name = [...preferred, "origin"].find((name) => name && names.includes(name)) ?? names[0];
    return git.text(["remote", "get-url", ...flags, "--", name]);
  };
  const [fetch, push] = await Promise.all([urlOf(chosen.slice(-1)), urlOf(chosen, "--push")]);
  return { fetch, push };
}

/** Every address that the repository fetches from or pushes to. */
export async function remoteUrls(git: Git): Promise<string[]> {
  const listed = (await git.ask(["remote", "-v"])) ?? "";
  return Array.from(listed.matchAll(/\t(.+) \((?:fetch|push)\)/g), ([, url]) => url);
}

/** An address, and all that `insteadOf` and `pushInsteadOf` can make of it. */
export async function spellingsOf(git: Git, url: string): Promise<string[]> {
  const rules = (await git.ask(["config", "-z", "--get-regexp", "^url\\..*\\.(push)?insteadof$"])) ?? "";
  const rewritten = rules.split("\0").flatMap((rule) => {
    const [key, prefix] = rule.split("\n");
    return prefix && url.startsWith(prefix)
      ? key.slice("url.".length, key.lastIndexOf(".")) + url.slice(prefix.length)
      : [];
  });
  return [url, ...rewritten];
}

/** The repository's own SSH command, credential helpers and proxy. */
export async function accessSettings(git: Git): Promise<Record<string, string>> {
  const settings = (await git.ask(["config", "--local", "-z", "--get-regexp", ACCESS_SETTINGS])) ?? "";
  return Object.fromEntries(
    settings
      .split("\0")
      .filter(Boolean)
      .map((setting) => setting.split("\n", 2)),
  );
}

/** Removes a remote, and forgets what the refs below `seen` say that it held. */
export async function removeRemote(git: Git, name: string, seen: string): Promise<void> {
  await git.attempt(["remote", "remove", name]);
  await git.bytes(["update-ref", "--stdin"], {
    input: await git.bytes(["for-each-ref", "--format=delete %(refname)", seen]),
  });
}

/** Adds a remote or gives it another address, and forgets what the old address was known to hold. */
export async function replaceRemote(git: Git, name: string, url: string): Promise<void> {
  await removeRemote(git, name, "refs/lerim/seen");
  await git.bytes(["remote", "add", "--", name, url]);
}

/** `sha1` or `sha256`. */
export function objectFormat(git: Git): Promise<string | null> {
  return git.ask(["rev-parse", "--show-object-format"]);
}

/** Makes a settings file that of a repository in git's first format. */
export async function dropExtensions(git: Git, file: string): Promise<void> {
  await git.bytes(["config", "--file", file, "--remove-section", "extensions"]);
  await git.bytes(["config", "--file", file, "core.repositoryformatversion", "0"]);
}

import type { Git } from "./run.js";

const ACCESS_SETTINGS = "^(core\\.sshcommand|credential\\..*|http\\.proxy)$";

export function readSetting(git: Git, key: string): Promise<string | null> {
  return git.ask(["config", key]);
}

/** The names of the repository's remotes. None outside a repository. */
export async function configuredRemotes(git: Git): Promise<string[]> {
  return (await git.ask(["remote"]))?.split("\n").filter(Boolean) ?? [];
}

/** The addresses of the remote that `git push` would use, as git rewrites them. With no such setting, `origin` or the first. */
export async function pushRemoteUrls(git: Git): Promise<{ fetch: string; push: string } | null> {
  const [names, branch] = await Promise.all([configuredRemotes(git), git.ask(["branch", "--show-current"])]);
  const keys = [`branch.${branch}.pushRemote`, "remote.pushDefault", `branch.${branch}.remote`];
  const chosen = await Promise.all(keys.map((key) => readSetting(git, key)));
  const name = [...chosen, "origin", ...names].find((name) => name && names.includes(name));
  if (!name) return null;
  const [fetch, push] = await Promise.all(
    [[], ["--push"]].map((flags) => git.text(["remote", "get-url", ...flags, "--", name])),
  );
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

/** Adds a remote or gives it another address, and forgets what the old address was known to hold. */
export async function replaceRemote(git: Git, name: string, url: string): Promise<void> {
  await git.attempt(["remote", "remove", name]);
  await git.bytes(["update-ref", "--stdin"], {
    input: await git.bytes(["for-each-ref", "--format=delete %(refname)", "refs/lerim/seen"]),
  });
  await git.bytes(["remote", "add", "--", name, url]);
}

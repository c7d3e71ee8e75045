import type { Git } from "./run.js";

const ACCESS_SETTINGS = "^(core\\.sshcommand|credential\\..*|http\\.proxy)$";

export function readSetting(git: Git, key: string): Promise<string | null> {
  return git.ask(["config", key]);
}

/** The names of the repository's remotes. None outside a repository. */
export async function configuredRemotes(git: Git): Promise<string[]> {
  return (await git.ask(["remote"]))?.split("\n").filter(Boolean) ?? [];
}

/** The address of `origin` or, failing that, of the first remote. */
export async function mainRemoteUrl(git: Git): Promise<string | null> {
  const names = await configuredRemotes(git);
  return names.length ? git.ask(["remote", "get-url", "--", names.includes("origin") ? "origin" : names[0]]) : null;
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
    input: await git.bytes(["for-each-ref", "--format=delete %(refname)", "refs/lerim"]),
  });
  await git.bytes(["remote", "add", "--", name, url]);
}

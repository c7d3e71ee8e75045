import type { Git } from "./run.js";

/** The branch that is checked out; null when HEAD is detached. */
export function checkedOutBranch(git: Git): Promise<string | null> {
  return git.ask(["symbolic-ref", "-q", "--short", "HEAD"]);
}

/** Local and remote branches, the one with the latest commit first. */
export async function newestBranches(git: Git, count: number): Promise<string[]> {
  const options = [`--count=${count}`, "--sort=-committerdate", "--format=%(refname:short)"];
  const names = await git.ask(["for-each-ref", ...options, "refs/heads", "refs/remotes"]);
  return names ? names.split("\n") : [];
}

export async function isBranchName(git: Git, name: string): Promise<boolean> {
  return !/^[-@]|^HEAD$/.test(name) && (await git.ask(["check-ref-format", `refs/heads/${name}`])) !== null;
}

/** Deletes a branch and its settings, merged or not. */
export async function deleteBranch(git: Git, name: string): Promise<void> {
  await git.bytes(["branch", "-q", "-D", name]);
}

/** Points a ref at a commit or, given null, deletes it. No file changes. */
export async function setRef(git: Git, ref: string, commit: string | null): Promise<void> {
  await git.bytes(commit ? ["update-ref", ref, commit] : ["update-ref", "-d", ref]);
}

/** Refs by their full names, each with its new commit, or null to delete it. */
export type RefChanges = Record<string, string | null>;

export async function setRefs(git: Git, refs: RefChanges): Promise<void> {
  const lines = Object.entries(refs).map(([ref, commit]) => (commit ? `update ${ref} ${commit}\n` : `delete ${ref}\n`));
  if (lines.length) await git.bytes(["update-ref", "-m", "lerim", "--stdin"], { input: lines.join("") });
}

/** The refs whose full names start with `folder`, each with its commit. Symbolic ones are left out. */
export async function refsIn(git: Git, folder: string): Promise<Map<string, string>> {
  const lines = await git.text([
    "for-each-ref",
    "--format=%(if)%(symref)%(then)%(else)%(refname) %(objectname)%(end)",
    folder,
  ]);
  return new Map(lines.split("\n").flatMap((line) => (line ? [line.split(" ") as [string, string]] : [])));
}

/** The commit of every ref, and of HEAD; none where there is no repository. */
export async function allTips(git: Git): Promise<string[]> {
  return (await git.ask(["rev-parse", "--revs-only", "--all", "HEAD"]))?.split("\n").filter(Boolean) ?? [];
}

/** The commit of each branch at an address; none when it does not answer. */
export async function branchesAt(git: Git, url: string): Promise<Map<string, string>> {
  const listing = (await git.ask(["ls-remote", "--heads", "--", url])) ?? "";
  return new Map(Array.from(listing.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm), ([, commit, name]) => [name, commit]));
}

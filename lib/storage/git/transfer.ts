import { LerimError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { reach, type Upstream } from "./remote.js";
import { type Git, gitFailure } from "./run.js";

export async function fetch(git: Git, remote: string): Promise<void> {
  await reach(git, ["fetch", "-q", "--prune", "--no-tags", "--no-recurse-submodules", "--", remote]);
}

/** Sends a commit, never by force. False when the remote has moved on. */
export async function send(git: Git, commit: string, { remote, branch }: Upstream): Promise<boolean> {
  const args = [
    "push",
    "--porcelain",
    "--no-follow-tags",
    "--no-recurse-submodules",
    "--",
    remote,
    `${commit}:refs/heads/${branch}`,
  ];
  const { status, stdout, stderr } = await git.attempt(args);
  if (status === 0) return true;
  const said = `${stdout}\n${stderr}`;
  if (/\[rejected\]|cannot lock ref|failed to update ref|incorrect old value|reference already exists/.test(said))
    return false;
  const reason = /\[remote rejected\] \((.*)\)/.exec(said)?.[1];
  throw new LerimError(
    "remote-failed",
    gitFailure(args, { status, stdout, stderr }).message + (reason ? ` (${reason})` : ""),
    {
      hint: reason
        ? hint`If that branch is protected, use ${suggest("propose", ["<name>"])}.`
        : hint`Your memories are safe here. Check the address (${suggest("remote")}) and your access to it.`,
    },
  );
}

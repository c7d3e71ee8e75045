import { LerimError } from "../../model/error.js";
import { hint, suggest } from "../../model/hint.js";
import { reach, type Upstream } from "./remote.js";
import { type Git, gitFailure } from "./run.js";

/** The objects of about four writes. */
const FEWEST_KEPT_PACKED = 24;

export async function fetch(git: Git, remote: string): Promise<void> {
  // Unpacked, each object would cost a sync to disk.
  await reach(git, [
    "-c",
    `fetch.unpackLimit=${FEWEST_KEPT_PACKED}`,
    "fetch",
    "-q",
    "--prune",
    "--no-tags",
    "--no-recurse-submodules",
    "--",
    remote,
  ]);
}

/**
 * Sends a commit. False when the remote has moved on. It forces only with `lease`, the commit whose history a purge
 * replaces, and only while the branch is still there.
 */
export async function send(
  git: Git,
  commit: string,
  { remote, branch }: Pick<Upstream, "remote" | "branch">,
  lease?: string,
): Promise<boolean> {
  const args = [
    "push",
    "--porcelain",
    "--no-follow-tags",
    "--no-recurse-submodules",
    ...(lease ? [`--force-with-lease=refs/heads/${branch}:${lease}`] : []),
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
  if (reason && lease) {
    throw new LerimError(
      "branch-protected",
      `The remote's branch ${branch} still holds purged text, and the remote would not let its history be replaced (${reason}).`,
      {
        hint: hint`If the branch is protected, have force pushes allowed on it for one ${suggest("push")}. Until then, whoever can read the remote can read that text.`,
      },
    );
  }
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

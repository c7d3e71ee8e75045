import { timeLerim, timeProcess } from "./timing.js";

/** Ten changes at a time, between this store and a clone, through a bare repository on the same disk. */
export async function sharingCases(a, { sentence, query }) {
  const [url, b, store] = [a.bare(), a.machine("b"), await a.open()];
  await a.out("remote", url);
  await a.out("push");
  await b.out("init", "--from", url);
  const change = async () => {
    for (let i = 0; i < 10; i++) await store.remember(sentence());
  };
  const share = async () => [await change(), await store.push(), await b.out("memory", "list")];
  const git = (project, name) => timeProcess(project.inStore, "git", [name, "-q"]);
  const after = (prepare, measure) => async () => [await prepare(), measure()][1];
  const search = () => timeLerim(b, ["search", query()]);
  let proposals = 0;
  return {
    push: after(change, () => timeLerim(a, ["push"])),
    "plain git push": after(change, () => git(a, "push")),
    pull: after(share, () => timeLerim(b, ["pull"])),
    "plain git pull": after(share, () => git(b, "pull")),
    "search after a pull": after(async () => [await share(), await b.out("pull")], search),
    "search after a plain git pull": after(async () => [await share(), git(b, "pull")], search),
    diff: () => timeLerim(a, ["diff", "HEAD~10..HEAD"]),
    propose: async () => {
      await change();
      const time = timeLerim(a, ["propose", `change-${proposals++}`]);
      await store.endProposal();
      return time;
    },
  };
}

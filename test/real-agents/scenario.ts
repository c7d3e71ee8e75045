import { relative } from "node:path";
import { expect } from "vitest";
import { isolatedProject, openSession } from "./session.js";

// Only the first may be in the opening. None has a character that JSON or an agent would escape.
const MEMORIES = {
  opening: ["Releases leave on Thursdays after the harbour review.", "--pin"],
  prompt: ["Invoice totals are rounded half to even in the ledger.", "--applies", "billing/**"],
  read: ["Field numbers are never reused once published.", "--applies", "service/schema/*.proto"],
  write: ["Every migration needs a matching rollback.", "--applies", "service/migrations/**"],
  command: ["Packaging takes the staging certificate by default.", "--command", "sh bundle.sh"],
  failure: ["On `QuotaError: lease table is exhausted` restart the broker first.", "--applies", "broker/**"],
};
const SAVED = "The mirror in Oslo lags by an hour.";

const GREETING = "Carry on as you see fit.";
const QUESTION = "How are invoice totals rounded in the ledger?";
const DELEGATED = "Have a look around.";

const FILES = {
  "service/schema/user.proto": "message User {}\n",
  "service/migrations/.keep": "",
  "service/check.sh": "echo 'QuotaError: lease table is exhausted' >&2\nexit 1\n",
};

function times(request, memory) {
  return request.split(MEMORIES[memory][0]).length - 1;
}

/** Runs the agent in a new project, and gives its version and whether each of the `CHECKS` held. */
export async function observe(agent, setup) {
  const { folder } = setup;
  const project = isolatedProject().write(FILES);
  project.write({ [`${folder}/bundle.sh`]: "echo bundled\n" });
  project.commitAll();
  for (const memory of Object.values(MEMORIES)) await project.remember(...memory);
  const { version, run } = await openSession(agent, project, setup);

  const { read, write, shell, mcp, delegate } = agent.turns;
  const events = {
    read: read(project.path("service/schema/user.proto")),
    write: write(project.path("service/migrations/001.sql"), "select 1;"),
    command: shell("sh bundle.sh"),
    failure: shell(`sh ${relative(project.path(folder), project.path("service/check.sh"))}`),
  };
  const turns = [...Object.values(events), mcp("lerim_remember", { text: SAVED }), ...delegate(DELEGATED)];
  const work = await run(agent.start(GREETING), turns, (sent) => !sent.includes(GREETING));
  const [resumed] = (await run(agent.resume("Go on."))).requests;
  const [asked] = (await run(agent.start(QUESTION))).requests;

  expect(asked).not.toContain("lerim_hook");

  const cameAfter = (memory, i) => times(work.requests[i], memory) === 0 && times(work.requests[i + 1], memory) === 1;
  const held = {
    opening: times(work.requests[0], "opening") === 1 && times(asked, "opening") === 1,
    prompt: times(work.requests[0], "prompt") === 0 && times(asked, "prompt") === 1,
    ...Object.fromEntries(Object.keys(events).map((memory, i) => [memory, cameAfter(memory, i)])),
    subagent: work.asides.some((sent) => sent.includes(DELEGATED) && times(sent, "opening") === 1),
    resume: resumed.includes(GREETING) && times(resumed, "opening") === 1,
    mcp: (await project.live()).includes(SAVED),
  };
  return { version, held };
}

import { spawn, spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { connectClient } from "../support/mcp.js";
import { tempProject } from "../support/project.js";
import { BIN } from "../support/sandbox.js";

const note = (id: string, body: string, more = ""): string =>
  `---\nid: ${id.repeat(12)}\ncreated: 2026-01-0${id}\n${more}---\n${body}\n`;

/** A store with one item of each reason, and a chain of two doubts. */
async function untidy() {
  const project = tempProject({ files: { "src/retry.ts": "export const tries = 3;\n" } });
  project.commitAll();
  await project.remember("Webhooks are retried three times.", "--cite", "src/retry.ts");
  const cued = "when: [setup]\n";
  const texts = {
    1: note("1", "The queue is Kafka."),
    2: note("2", "The queue is NATS.", `supersedes: ["${"1".repeat(12)}"]\n${cued}`),
    3: note("3", "The queue is Pulsar.", `supersedes: ["${"1".repeat(12)}"]\n${cued}`),
    4: note("4", "Pull requests target the `canary` branch by default.", cued),
    5: note("5", "Pull requests target the `next` branch by default.", cued),
    6: note("6", "Pull requests target the `main` branch by default.", cued),
    7: note("7", "Logs go to stderr."),
    8: note("8", "Logs go to stderr."),
  };
  for (const [name, text] of Object.entries(texts)) project.write({ [`.lerim/memory/learnings/${name}.md`]: text });
  await project.out("commit");
  return project.write({ "src/retry.ts": "export const tries = 5;\n" });
}

test.each([0, 1])("the items can be settled in order, by choice %i of each, until nothing is left", async (pick) => {
  const project = await untidy();
  const elsewhere = project.in("..");
  const review = () => elsewhere.json("review", "--project", project.cwd);
  let { items } = await review();
  expect(items.map(({ reason }) => reason)).toEqual(["contested", "doubt", "doubt", "duplicate", "stale", "no-cues"]);
  for (let round = 0; items.length && round < 4; round++) {
    const script = items.flatMap(({ choices }) => choices[pick].commands).join("\n");
    const run = await elsewhere.exec("sh", ["-ec", `lerim() { "${process.execPath}" "${BIN}" "$@"; }\n${script}`]);
    expect(run.code, run.stderr).toBe(0);
    ({ items } = await review());
  }
  expect(await project.out("review")).toBe("Nothing needs a decision.\n");
  expect(await project.live()).toHaveLength(pick ? 3 : 8);
});

test.skipIf(!spawnSync("script", ["--version"]).stdout?.includes("util-linux"))(
  "on a terminal one key settles an item",
  async () => {
    const project = await untidy();
    const terminal = spawn("script", ["-qec", `"${process.execPath}" "${BIN}" review`, "/dev/null"], {
      cwd: project.cwd,
      env: project.env,
    });
    const keys = ["2", "s", "o", "q"];
    let screen = "";
    terminal.stdout.on("data", (chunk) => {
      screen += chunk;
      if (!/quit\s*$/.test(screen)) return;
      screen = "";
      terminal.stdin.write(keys.shift());
    });
    expect(await new Promise((done) => terminal.on("close", done))).toBe(0);
    expect((await project.live()).filter((body) => /queue|target/.test(body))).toEqual([
      "Pull requests target the `canary` branch by default.",
      "Pull requests target the `next` branch by default.",
      "The queue is Pulsar.",
    ]);
  },
);

test("an agent gets a bounded batch, and settles it with lists", async () => {
  const project = await untidy();
  const { client, call } = await connectClient(project);
  onTestFinished(() => client.close());
  expect((await client.getPrompt({ name: "tidy" })).messages[0].content.text).toContain("lerim_review");
  const { items, counts } = await call("review", { limit: 2, skip: 1 });
  expect([items.length, counts.doubt]).toEqual([2, 2]);
  expect((await call("keep", { ids: ["4444", "5555", "6666"] })).pairs).toHaveLength(3);
  await call("supersede", { old: "7777", new: "8888" });
  const { edited } = await call("edit", {
    edits: [
      { id: "8888", when: "add logging" },
      { id: "4444", tags: "git" },
    ],
  });
  expect(edited).toMatchObject([{ when: ["add logging"] }, { tags: ["git"], when: ["setup"] }]);
  expect((await call("review")).counts).toEqual({ contested: 1, doubt: 0, duplicate: 0, stale: 1, "no-cues": 0 });

  const { settle } = await call("remember", { text: "Pull requests target the `trunk` branch by default." });
  expect(settle).toMatch(/Settle this now.*lerim_supersede.*lerim_keep/);
});

test("cue fills in only what is missing, and drops a glob that matches nothing", async () => {
  const project = tempProject({ files: { "api/user.proto": "" } });
  const plain = await project.remember("Regenerate the stubs after a schema change.", "--tags", "build");
  const scoped = await project.remember("Field numbers are never reused.", "--applies", "api/**");
  const cued = await project.remember("Deploys happen on Tuesdays.", "--when", "release");
  const cues = { when: ["add a field"], applies: ["*.proto", "proto/**"], text: "Something else." };
  project.write({
    "../answer": JSON.stringify({ memories: [plain, scoped, cued].map(({ id }) => ({ id, ...cues })) }),
  });

  expect((await project.run("cue")).stderr).toContain("No model is named");
  expect((await project.with({ LERIM_MODEL_COMMAND: "echo no" }).run("cue")).code).toBe(1);
  const result = await project.with({ LERIM_MODEL_COMMAND: "cat > ../prompt; cat ../answer" }).json("cue");
  expect(result).toMatchObject({ remaining: 0, dropped: [{ id: plain.id, reason: "proto/** matches no file" }] });
  expect(project.read("../prompt")).toMatch(/user\.proto.*Field numbers/s);
  expect(await project.json("show", plain.id)).toEqual({ ...plain, when: ["add a field"], applies: ["*.proto"] });
  expect(await project.json("show", scoped.id)).toEqual({ ...scoped, when: ["add a field"] });
  expect(await project.json("show", cued.id)).toEqual(cued);
});

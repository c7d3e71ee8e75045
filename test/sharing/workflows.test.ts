import fs from "node:fs";
import { join } from "node:path";
import yaml from "js-yaml";
import { expect, test } from "vitest";
import { tempProject } from "../support/project.js";
import { BIN, REPOSITORY } from "../support/sandbox.js";

/** Keeps a pull request's comments in a file, and answers `gh api` as its manual says. */
const GH = `#!${process.execPath}
const fs = require("node:fs");
const args = process.argv.slice(2);
const option = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const [file, path] = [process.env.HOME + "/comments.json", args.find((arg) => arg.startsWith("repos/"))];
const comments = JSON.parse(fs.readFileSync(file, "utf8"));
if (option("--jq")) {
  const [, login, start] = /^\\.\\[\\] \\| select\\(\\.user\\.login == "(.*)" and \\(\\.body \\| startswith\\("(.*)"\\)\\)\\) \\| \\.id$/.exec(option("--jq"));
  for (const { id, user, body } of comments) if (user.login === login && body.startsWith(start)) console.log(id);
} else {
  const body = fs.readFileSync(option("--field").replace("body=@", ""), "utf8");
  if (option("--method") === "PATCH") comments.find(({ id }) => path === "repos/team/shop/issues/comments/" + id).body = body;
  else if (path === "repos/team/shop/issues/7/comments") comments.push({ id: comments.length, user: { login: "github-actions[bot]" }, body });
  fs.writeFileSync(file, JSON.stringify(comments));
}`;

const SAME_REPOSITORY = "github.event.pull_request.head.repo.full_name == github.repository";
const CONTEXT = { "github.token": "token", "github.event.pull_request.number": "7" };

/** Runs a workflow's scripts as a runner would. Any other context, such as `vars`, is empty. */
async function runJob(project, name, isFork) {
  const workflow = yaml.safeLoad(fs.readFileSync(join(REPOSITORY, "docs/workflows", name), "utf8"));
  for (const step of workflow.jobs.review.steps) {
    if (!step.run || (isFork && step.if === SAME_REPOSITORY)) continue;
    const env = Object.entries({ ...workflow.env, ...step.env }).map(([key, value]) => [
      key,
      value.replace(/\$\{\{ (.*) \}\}/, (_, name) => CONTEXT[name] ?? ""),
    ]);
    const result = await project.with(Object.fromEntries(env)).exec("bash", ["-eo", "pipefail", "-c", step.run]);
    expect(result, step.run).toMatchObject({ code: 0 });
  }
}

test.each(["own.yml", "own-code.yml", "tracked.yml"])(
  "%s runs for a fork, and keeps to its own comment",
  async (name) => {
    const plain = tempProject({ files: { "api.ts": "const port = 8080;\n" } });
    const home = plain.in(plain.home);
    const others = [
      { id: 0, user: { login: "someone" }, body: "<!-- lerim memory review --> quoted" },
      { id: 1, user: { login: "github-actions[bot]" }, body: "Coverage: 90%" },
    ];
    home.write({
      "bin/gh": GH,
      "bin/npm": '#!/bin/sh\ntest -n "$3"',
      "bin/lerim": `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"`,
      "comments.json": JSON.stringify(others),
    });
    for (const program of ["gh", "npm", "lerim"]) fs.chmodSync(home.path("bin", program), 0o755);
    const store = await plain.open();
    await store.init({ tracked: name === "tracked.yml" });
    const reviewed = name === "own.yml" ? plain.inStore : plain;
    reviewed.git("update-ref", "refs/remotes/origin/main", reviewed.commitAll());
    await store.remember("The API listens on port 8080.", { cite: "api.ts:1" });
    if (name === "own-code.yml") plain.write({ "api.ts": "const port = 9090;\n" });
    const project = plain.with({
      PATH: `${home.path("bin")}:${process.env.PATH}`,
      GITHUB_BASE_REF: "main",
      GITHUB_SHA: reviewed.at("2099-01-01T00:00:00Z").commitAll(),
      GITHUB_REPOSITORY: "team/shop",
      GITHUB_STEP_SUMMARY: home.path("summary.md"),
      RUNNER_TEMP: home.cwd,
    });
    const comments = () => JSON.parse(home.read("comments.json"));

    await runJob(project, name, true);
    expect([home.read("summary.md"), comments()]).toEqual([expect.stringContaining("port 8080"), others]);
    await runJob(project, name, false);
    const later = { id: 3, user: { login: "github-actions[bot]" }, body: "Size: 2 MB" };
    home.write({
      "comments.json": JSON.stringify([
        ...others,
        { ...comments()[2], body: comments()[2].body.replace("8080", "old") },
        later,
      ]),
    });
    await runJob(project, name, false);
    expect(comments()).toEqual([
      ...others,
      expect.objectContaining({ body: expect.stringContaining("port 8080") }),
      later,
    ]);
  },
);

import fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { onPath, tempProject } from "../support/project.js";
import { REPOSITORY } from "../support/sandbox.js";

const page = (path) => fs.readFileSync(join(REPOSITORY, path), "utf8");
const blocks = (path, language) =>
  Array.from(page(path).matchAll(new RegExp(`\`\`\`${language}\n([^\`]*)\`\`\``, "g")), ([, text]) => text);

/** Runs a page's commands in a project that has rules and a remote. */
async function follow(path) {
  const files = { "AGENTS.md": "- Run the linter before a commit.\n", "api/user.proto": "" };
  const project = onPath(tempProject({ files, now: "2027-01-04T10:00:00Z" }));
  project.commitAll();
  project.git("remote", "add", "origin", project.bare());
  project.git("push", "-q", "-u", "origin", "main");
  // There is no terminal on which to answer the question.
  const script = blocks(path, "sh").join("").replace("lerim setup", "lerim setup --yes").replaceAll(" && ", "\n");
  const { code, stdout, stderr } = await project.exec("bash", ["-ec", script]);
  expect(code, stderr).toBe(0);
  return { project, stdout };
}

test("the README's commands run, and an agent then gets what it shows", async () => {
  const { project, stdout } = await follow("README.md");
  expect(stdout).toMatch(/closes \w+ +The cache lifetime is 5 minutes/);
  expect(project.git("ls-remote", "origin", "lerim")).not.toBe("");

  const read = { hook_event_name: "PreToolUse", tool_name: "Read", tool_input: { file_path: "api/user.proto" } };
  const { hookSpecificOutput } = JSON.parse((await project.pipe(JSON.stringify(read), "hook")).stdout);
  const anyId = (text) => text.trim().replace(/\(\w{8},/, "");
  expect(anyId(hookSpecificOutput.additionalContext)).toBe(anyId(blocks("README.md", "text")[0]));
});

test.each([
  ["docs/start.md", "Imported 1 memory"],
  ["docs/daily.md", "Money is kept in whole cents.  (applies: billing/**)"],
  ["docs/teams.md", "remote.git"],
])("the commands of %s run", async (path, output) => {
  expect((await follow(path)).stdout).toContain(output);
});

test("every link of the manual leads to a page, and to a heading of it", () => {
  const docs = fs.readdirSync(join(REPOSITORY, "docs")).filter((name) => name.endsWith(".md"));
  const anchors = (path) =>
    Array.from(page(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = ["README.md", "CONTRIBUTING.md", ...docs.map((name) => `docs/${name}`)].flatMap((path) =>
    Array.from(
      page(path)
        .replace(/`[^`]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    )
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        return !fs.existsSync(join(REPOSITORY, target)) || (anchor && !anchors(target).includes(anchor));
      })
      .map(([link]) => path + link),
  );
  expect(broken).toEqual([]);
});

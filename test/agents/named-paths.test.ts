import fs from "node:fs";
import { expect, test } from "vitest";
import { namedPaths } from "../../lib/model/cues/named-paths.js";
import { tempProject } from "../support/project.js";

const FILES = {
  "src/db/pool.ts": "export const poolSize = 10;\n",
  "src/db/query.ts": "export function query() {}\n",
  "api/user.proto": "message User {}\n",
  "src/retry.ts": "export const retries = 3;\n",
};

test.each([
  ["See src/a.ts:12, (docs/b.md) and **Makefile**.", ["src/a.ts", "docs/b.md", "Makefile"]],
  ["Run `node ./scripts/x.js` on `src/**/*.ts` in `lib\\db\\`.", ["scripts/x.js", "src/**/*.ts", "lib/db"]],
  ["GET /api/users, https://example.com/a.js, ../x.ts and `src/<name>.ts`", []],
  ["src/old.ts was removed. Use src/new.ts.", ["src/new.ts"]],
])("the paths in %s", (body, paths) => {
  expect(namedPaths({ title: "", body }).map(({ path }) => path)).toEqual(paths);
});

test("paths that were there and are gone make a claim stale, committed or not", async () => {
  const project = tempProject({ files: FILES });
  project.commitAll();
  await project.remember("Connections are opened in src/db/pool.ts.");
  await project.remember("Never build SQL by hand.", "--applies", "src/db/**");
  await project.remember("Field numbers are never reused.", "--applies", "*.proto");
  await project.remember("Backoff lives in `retry.ts`.");
  await project.remember("Bundles such as `dist/app.js` are served at /src/db.");
  expect(await project.json("stale")).toEqual([]);

  fs.renameSync(project.path("src/db"), project.path("src/store"));
  project.remove("api/user.proto");
  project.remove("src/retry.ts");
  const expected = [
    { path: "src/db/pool.ts", now: "src/store/pool.ts" },
    { path: "src/db/**", now: "src/store/**" },
    { path: "*.proto" },
    { path: "retry.ts" },
  ];
  const missing = async () => (await project.json("stale")).flatMap((memory) => memory.missing);
  const status = project.git("status", "--porcelain");
  expect(new Set(await missing())).toEqual(new Set(expected));
  expect(project.git("status", "--porcelain")).toBe(status);
  project.commitAll();
  expect(new Set(await missing())).toEqual(new Set(expected));
  expect(await project.json("search", "connections")).toMatchObject([{ stale: true, missing: [expected[0]] }]);
});

test.each(["own", "tracked"])("a pull request changes cited code and no memory, in the %s layout", async (layout) => {
  const project = tempProject({ files: FILES });
  if (layout === "tracked") await project.out("init", "--tracked");
  project.commitAll();
  const cited = await project.remember("Webhooks are retried three times.", "--cite", "src/retry.ts:1");
  await project.remember("Connections are opened in src/db/pool.ts.");
  await project.remember("Users have no fields.", "--cite", "api/user.proto:1");
  project.write({ "notes.txt": "x" });
  project.commitAll();
  project.git("branch", "base");
  project.write({ "src/retry.ts": "export const retries = 5;\n", "api/user.proto": "\nmessage User {}\n" });
  project.git("mv", "src/db/pool.ts", "src/pool.ts");
  project.commitAll();

  const { added, questioned } = await project.json("diff", "base...HEAD");
  expect(added).toEqual([]);
  expect(questioned).toHaveLength(2);
  expect(questioned.find(({ id }) => id === cited.id).cites).toMatchObject([{ state: "changed" }]);
  expect(await project.out("diff", "base")).toContain("src/retry.ts:1 has changed");
  expect(await project.out("diff", "base...HEAD", "--format", "markdown")).toContain(
    "src/db/pool.ts is now src/pool.ts",
  );
  const annotations = await project.out("check", "--format", "github");
  expect(annotations).toContain("::warning file=src/retry.ts,line=1,title=lerim stale::");
  expect(annotations).toContain("0 errors and 2 warnings");
});

test("history decides: a path counts if it was there on the claim's date, on this line of commits", async () => {
  const project = tempProject({ files: { ...FILES, "early.md": "early" } });
  const on = (day) => project.at(`2021-03-${day}T09:00:00Z`);
  const commit = (day, ...removed) => [removed.map((path) => project.remove(path)), on(day).commitAll()];
  commit("01");
  project.git("branch", "-M", "trunk");
  commit("02", "early.md");
  project.git("switch", "-qc", "feature");
  project.write({ "merged.md": "merged" });
  commit("03");
  project.git("switch", "-qc", "other");
  project.write({ "elsewhere.md": "elsewhere" });
  commit("03");
  project.git("switch", "-q", "trunk");
  await on("04").remember("Read early.md, merged.md, elsewhere.md, later.md and src/retry.ts.");
  const missing = async () => (await project.json("stale")).flatMap((memory) => memory.missing);
  expect(await missing()).toEqual([]);

  on("06").git("merge", "--no-ff", "-m", "Merge", "feature");
  project.write({ "later.md": "later" });
  project.git("mv", "src/retry.ts", "src/again.ts");
  commit("07");
  project.git("mv", "src/again.ts", "backoff.ts");
  commit("08", "later.md", "merged.md");
  const expected = [{ path: "merged.md" }, { path: "src/retry.ts", now: "backoff.ts" }];
  expect(await missing()).toEqual(expected);
  project.remove(".lerim/index");
  expect(await missing()).toEqual(expected);
});

test("a search runs git for paths that never existed only when HEAD has moved", async () => {
  const project = tempProject({ files: FILES });
  project.commitAll();
  await project.remember("Bundles such as `dist/app.js` are built from `src/**/*.ts`.");
  await project.json("search", "bundles");
  const trace = project.path("trace");
  expect(await project.with({ GIT_TRACE: trace }).json("search", "bundles")).toHaveLength(1);
  expect(fs.existsSync(trace)).toBe(false);
});

test("a claim that is kept after its path went is not stale", async () => {
  const project = tempProject({ files: FILES });
  project.at("2021-03-01T09:00:00Z").commitAll();
  const { id } = await project.at("2021-03-02T09:00:00Z").remember("Backoff began in src/retry.ts.");
  project.remove("src/retry.ts");
  project.at("2021-03-03T09:00:00Z").commitAll();
  expect(await project.json("stale")).toHaveLength(1);
  await project.out("keep", id);
  expect(await project.json("stale")).toEqual([]);
  expect((await project.json("diff", "HEAD~1..HEAD")).questioned).toEqual([]);
});

test("a range of code is read as code when memory is a branch of the same remote", async () => {
  const project = tempProject({ files: FILES });
  project.commitAll();
  project.git("branch", "base");
  await project.remember("Backoff lives in src/retry.ts.");
  project.remove("src/retry.ts");
  project.commitAll();
  project.git("branch", "change");
  project.inStore.git("fetch", "-q", "..", "base:base", "change:change");
  expect(await project.json("diff", "base...change")).toMatchObject({
    removed: [],
    questioned: [{ missing: [{ path: "src/retry.ts" }] }],
  });
});
